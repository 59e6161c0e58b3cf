tool:
  check_refund: {en: check whether it can be returned, zh: 核对能否退货}
  query_refunds: {en: look up your refunds, zh: 查询退款进度}
  apply_refund: {en: make the refund, zh: 办理退款}
  give_goodwill: {en: make the goodwill refund, zh: 办理补偿退款}
  exchange_items: {en: make the exchange, zh: 办理换货}
  change_items: {en: change the items, zh: 更换商品}
  cancel_order: {en: cancel the order, zh: 取消订单}
  change_address: {en: change the address, zh: 修改地址}
  change_default_address: {en: change your default address, zh: 修改默认地址}
  add_return_tracking: {en: note the return's tracking number, zh: 登记退货快递单号}
  file_claim: {en: pass the claim to our staff, zh: 提交工作人员核实}
  list_orders: {en: list your orders, zh: 查询订单列表}
  query_customer: {en: look up your account, zh: 查询账户资料}
  query_invoice: {en: look up the invoice, zh: 查询发票}
  search_products: {en: search the catalogue, zh: 搜索商品}
  request_invoice: {en: request the invoice, zh: 申请发票}

order:
  refunded: {en: "Refunded: {items}.", zh: "已退款：{items}。"}

# Noun phrases, which the engine sets in its own sentences.
write:
  refund: {en: "a refund of **{amount}** for {items} in order **{order}**", zh: "订单 **{order}** 的 {items}退款 **{amount}**"}
  goodwill: {en: "a goodwill refund of **{amount}** on order **{order}**", zh: "订单 **{order}** 的补偿退款 **{amount}**"}
  any_refund: {en: "a refund on order **{order}**", zh: "订单 **{order}** 退款"}
  exchange: {en: "an exchange on order **{order}**: {swaps}", zh: "订单 **{order}** 换货，{swaps}"}
  any_exchange: {en: "an exchange on order **{order}**", zh: "订单 **{order}** 换货"}
  change: {en: "a change to order **{order}**: {swaps}", zh: "订单 **{order}** 更换商品，{swaps}"}
  to_pay: {en: "{write} (making {total} to pay for the order)", zh: "{write}（订单应付金额变为 {total}）"}
  any_change: {en: "a change of items on order **{order}**", zh: "订单 **{order}** 更换商品"}
  cancel: {en: "the cancellation of order **{order}**, for {items}", zh: "取消订单 **{order}**，含 {items}"}
  cancel_units:
    en: the cancellation of {items} from order **{order}**, keeping the rest
    zh: 取消订单 **{order}** 中的 {items}，其余商品保留
  any_cancel: {en: "a cancellation on order **{order}**", zh: "取消订单 **{order}** 中的商品"}
  default_address: {en: "a new default address for your account: {address}", zh: "账户的默认地址改为 {address}"}
  address: {en: "a new address for order **{order}**: {address}", zh: "订单 **{order}** 的收货地址改为 {address}"}
  invoice:
    en: an invoice request of {amount} for order **{order}**, made out to {title}
    zh: 为订单 **{order}** 申请 {amount} 的发票，抬头为{title}
  personal: {en: you as an individual, zh: 个人}
  taxpayer: {en: "{title} (tax number {tax_id})", zh: "{title}（税号 {tax_id}）"}
  variant: {en: "{name} ({options})", zh: "{name}（{options}）"}
  swap: {en: "{old} for {new}", zh: "{old}换为{new}"}
  like_for_like: {en: "{old} for a new one of the same", zh: "{old}换同款新品"}
  which_item: {en: "Which item of order {order} do you mean?", zh: "请问是订单 {order} 中的哪件商品？"}
  which_variant: {en: "Which would you like in place of the {name}?", zh: "{name}想换成哪一款？"}
  which_of_many:
    en: There are {n} variants that could replace the {name}. Pick one of these, or tell me the options that you want.
    zh: "{name}有 {n} 个规格可换。请从以下几款中选择，或告诉我您想要的规格。"
  why: {en: "That depends on the reason. Why are you sending it back?", zh: 能否办理取决于退换原因，请问是哪种情况？}

reason:
  not_wanted: {en: I no longer want it, zh: 不想要了}
  faulty: {en: It is faulty, zh: 有质量问题}
  wrong_item: {en: You sent the wrong item, zh: 发错货了}
  arrived_damaged: {en: It arrived damaged, zh: 收到时已破损}
  damaged_by_customer: {en: It was damaged after delivery, zh: 签收后人为损坏}

# Where money goes or comes from.
settled:
  method: {en: "your payment method ({method})", zh: "{method}"}
  store_credit: {en: your store credit, zh: 账户余额}

claim:
  not_received: {en: "a claim for the non-delivery of order **{order}**", zh: "订单 **{order}** 未收到货的问题"}
  missing_item: {en: "a claim for goods missing from order **{order}**", zh: "订单 **{order}** 少件的问题"}
  charged_twice: {en: "a claim for a double charge on order **{order}**", zh: "订单 **{order}** 重复扣款的问题"}
  price_adjustment: {en: "a claim for a price adjustment on order **{order}**", zh: "订单 **{order}** 的补差价申请"}
  other: {en: "a claim about order **{order}**", zh: "订单 **{order}** 的问题"}
  about: {en: "{what} ({items})", zh: "{what}（{items}）"}
  resolved: {en: "Our staff have looked into {what}, and have resolved it.", zh: "工作人员已核实并处理完毕：{what}。"}
  rejected:
    en: Sorry, our staff have looked into {what}, and could not uphold it. You can ask for a person to talk it over.
    zh: 抱歉，工作人员核实后未能支持：{what}。如有疑问，可以要求转人工。

action:
  give_tracking:
    en: Once you have sent the parcel, you can give me its tracking number.
    zh: 寄出后可以在这里提供快递单号。

returns:
  goods_first_customer:
    en: The goods must reach us first, and you pay the postage.
    zh: 需先寄回商品，运费由您承担。
  goods_first_shop:
    en: The goods must reach us first, and we pay the postage.
    zh: 需先寄回商品，运费由我们承担。
  instructions:
    en: Put the return number in the parcel. If you do not have our return address, please ask for a person.
    zh: 请在包裹内注明退货单号。如果没有我们的退货地址，请要求转人工。
  tracking: {en: "a tracking number for return **{number}**", zh: "为退货单 **{number}** 登记快递单号"}
  tracked:
    en: I have noted tracking number {tracking_no} for return **{number}**. You will hear from us when the parcel has been checked.
    zh: 已为退货单 **{number}** 登记快递单号 {tracking_no}，验收后会通知您。
  unknown:
    en: I cannot find return {number} in your account. Please check the number.
    zh: 您的账户下没有退货单 {number}，请核对单号。
  is_it_tracking:
    en: Is {tracking_no} the tracking number of your return?
    zh: "{tracking_no} 是您退货的快递单号吗？"
  not_a_parcel:
    en: "{number} is our own number. What is the carrier's tracking number for your parcel?"
    zh: "{number} 是我们的单号。请问您寄回包裹的快递单号是多少？"
  none_open:
    en: I have no return of yours that is waiting for goods. You can ask for one, or for a person.
    zh: 您目前没有等待寄回的退货。您可以申请退货，或要求转人工。
  which: {en: "Which return is the parcel for?", zh: 请问这个包裹对应哪一笔退货？}
  label: {en: "{number}: {what}", zh: "{number}：{what}"}

# For staff, on a task.
caution:
  status:
    en: "The order's status has changed since, and is now: {status}."
    zh: "订单状态此后已变为：{status}。"
  refunded:
    en: "Check before you pay: a later file shows {amount} refunded on this order."
    zh: "付款前请核对：后来导入的文件显示该订单已退款 {amount}。"
  store_credit:
    en: "Give store credit, and do not refund the original payment."
    zh: "请退到账户余额，不要原路退款。"

condition:
  opened: {en: "This applies only if you have not opened the {name}.", zh: "前提是 {name}尚未拆封。"}
  activated: {en: "This applies only if you have not activated the {name}.", zh: "前提是 {name}尚未激活。"}
  faulty: {en: This is on the basis that the item is faulty., zh: 此申请按商品存在质量问题办理。}
  wrong_item: {en: This is on the basis that we sent you the wrong item., zh: 此申请按发错货办理。}
  arrived_damaged: {en: This is on the basis that the item arrived damaged., zh: 此申请按商品送达时已破损办理。}
  undamaged:
    en: This is on the basis that the goods have not been damaged since delivery.
    zh: 此申请以商品签收后未受损坏为前提。

# What could be done in place of what is refused.
instead:
  others:
    en: "You can still ask to return the rest: {items}."
    zh: "其余商品仍可申请退货：{items}。"
  holds: {en: "It holds {items}.", zh: "订单中有：{items}。"}
  variants: {en: "You can choose from: {variants}.", zh: "可选的规格：{variants}。"}
  return: {en: No other variant is in stock. You can ask to return it instead., zh: 其他规格也没有现货，您可以改为申请退货。}
  cancel: {en: No other variant is in stock. You can ask to cancel instead., zh: 其他规格也没有现货，您可以改为申请取消。}
  after_delivery: {en: "Once it is delivered, you can ask for a return or an exchange.", zh: 签收后可以申请退货或换货。}
  repair:
    en: If it is faulty, it is still under warranty; ask for a person to book a repair.
    zh: 如有质量问题，商品仍在保修期内，可以要求转人工安排维修。
  from_dispatch:
    en: "I have no delivery date, so it is counted from dispatch on {day}, with {days} days in transit."
    zh: "没有查到签收日期，因此按 {day}发货、在途 {days} 天计算。"
  sent_part:
    en: "Once what was sent is delivered, you can ask to return or exchange it."
    zh: "已发出的商品签收后可以申请退货或换货。"
  unsent_by_staff:
    en: "To cancel what has not been sent ({items}), please ask for a person."
    zh: "如需取消尚未发出的商品（{items}），请要求转人工。"
  unsent:
    en: "You can still cancel what has not been sent: {items}."
    zh: "尚未发出的商品仍可取消：{items}。"

rule:
  other_currency:
    en: "Our catalogue is not priced in this order's currency, so I cannot price the swap. Please ask for a person."
    zh: "商品目录的币种与该订单不同，无法计算差价。请要求转人工。"
  under_way:
    en: "An earlier request on this order must be finished first. If this cannot wait, please ask for a person."
    zh: "该订单之前的申请需要先办完。如果比较着急，请要求转人工。"
  refunded_elsewhere:
    en: "{elsewhere} of this order has already been refunded another way, so a supervisor must decide."
    zh: "该订单已通过其他途径退款 {elsewhere}，需要由主管审批。"
  goodwill_given:
    en: "{goodwill} has already been given on this order as goodwill, so a supervisor must decide."
    zh: "该订单已获得补偿 {goodwill}，需要由主管审批。"
  rejected_before:
    en: An earlier request on this order was rejected, so a supervisor must decide.
    zh: 该订单之前的申请曾被驳回，需要由主管审批。
  possible_damage:
    en: Damage may have been caused after delivery, so a supervisor must decide.
    zh: 商品可能在签收后受损，需要由主管审批。
  change_instead:
    en: It has not been sent yet, so it needs no exchange. I can change the order's items before it is sent instead.
    zh: 该订单尚未发货，无需换货，可以直接更换订单中的商品。
  exchange_instead:
    en: Items can be changed only while an order is pending, and this one is already {status}. You can ask me to exchange them instead.
    zh: 只有待发货的订单才能直接更换商品，而该订单{status}。您可以改为申请换货。
  whole_order_only:
    en: We cancel only whole orders, not some of their items. I can cancel the whole order instead, which would return {left}.
    zh: 本店只能整单取消，不能只取消部分商品。我可以为您取消整个订单，退回 {left}。
  credit_in_other_currency:
    en: Your store credit is in another currency than this order. The money can go back to your original payment instead.
    zh: 您的账户余额与该订单的币种不同，款项可以改为退回原支付方式。
  same_default_address: {en: That is already your default address., zh: 您的默认地址已经是这个了。}
  above_limit:
    en: Refunding more than {limit} on one order needs a supervisor's approval.
    zh: 同一订单累计退款超过 {limit}，需要主管审批。
  customer_damage: {en: Damage caused after delivery needs a supervisor's decision., zh: 人为损坏需要由主管审批。}
  custom_status:
    en: "The shop has marked it as {status}. I cannot tell from that whether it has been sent, so a supervisor must decide."
    zh: "店铺将该订单标记为{status}，我无法据此判断是否已发货，需要由主管审批。"
  unknown_delivery_date:
    en: I have no delivery date for it, so a supervisor must decide.
    zh: 没有查到签收日期，需要由主管审批。
  past_window: {en: "The {days}-day return window ended on {last_day}.", zh: "{days} 天退换期已于 {last_day}结束。"}
  repair_instead:
    en: The {days}-day return window ended on {last_day}, but it is under warranty, so we can repair it. Ask for a person to book the repair.
    zh: "{days} 天退换期已于 {last_day}结束，但商品仍在保修期内，可以保修维修。如需报修，请要求转人工。"
  past_warranty:
    en: The {days}-day return window ended on {last_day}, and the warranty has ended too.
    zh: "{days} 天退换期已于 {last_day}结束，保修期也已届满。"
  excluded_opened:
    en: Once opened, goods of this kind can be returned only if they are faulty.
    zh: 此类商品拆封后，只有存在质量问题才能退换。
  excluded_always: {en: Goods of this kind can be returned only if they are faulty., zh: 此类商品只有存在质量问题才能退换。}
  same_item: {en: An item can be swapped for the same one only if it is faulty., zh: 只有存在质量问题才能更换同款。}
  cancelled: {en: The order has already been cancelled., zh: 该订单已经取消。}
  payment_failed:
    en: "The order's payment did not go through."
    zh: "该订单付款未成功。"
  still_pending:
    en: It has not been sent yet. You can ask me to cancel the order or change its items instead.
    zh: 该订单尚未发货，您可以要求取消订单或更换商品。
  not_delivered: {en: It is still on its way. Please ask again once it is delivered., zh: 商品尚未签收，请在签收后再申请。}
  partly_sent:
    en: "Part of the order has already been sent."
    zh: "该订单已有部分商品发出。"
  not_pending:
    en: That is possible only while an order is pending, and this one is already {status}.
    zh: 只有待发货的订单才能办理，而该订单{status}。
  return_instead:
    en: That is possible only while an order is pending, and this one is already {status}. You can ask me to return it instead.
    zh: 只有待发货的订单才能办理，而该订单{status}。您可以改为申请退货。
  already_refunded: {en: It has already been refunded., zh: 该商品已经退过款了。}
  item_gone: {en: "The {name} has already been refunded.", zh: "{name}已经退过款了。"}
  part_of_price:
    en: I can refund only whole items, not part of their price. Tell me which items to refund in full, or ask for a person.
    zh: 我只能按整件商品退款，不能只退部分金额。请告诉我要全额退哪件商品，或要求转人工。
  not_paid: {en: I have no record of a payment for it., zh: 该订单没有付款记录。}
  more_than_paid: {en: That would return more than is left of the payment., zh: 退款金额会超过剩余的实付金额。}
  not_in_order: {en: "The order does not hold “{name}”.", zh: "订单中没有“{name}”。"}
  not_that_many: {en: "The order holds only {n} of the {name}.", zh: "订单中的 {name}只有 {n} 件。"}
  not_a_variant:
    en: We do not sell the {name} as “{wanted}”, and an item can be swapped only for a variant of the same product.
    zh: "{name}没有“{wanted}”这个规格，而且只能更换为同一商品的其他在售规格。"
  not_in_catalogue:
    en: I cannot find your {name} in our catalogue, so I cannot tell what it could be swapped for. You can ask for a person.
    zh: "商品目录中找不到您的 {name}，无法确定可以更换的规格。您可以要求转人工。"
  no_variant: {en: "We have nothing on sale to swap the {name} for.", zh: "{name}目前没有可以更换的在售规格。"}
  out_of_stock: {en: "The {name} is out of stock.", zh: "{name}暂时缺货。"}
  too_few_in_stock: {en: "We have only {n} of the {name} in stock.", zh: "{name}只剩 {n} 件。"}
  unpaired:
    en: "Each unit needs exactly one replacement. Units: {n}; replacements named: {given}."
    zh: 每件商品需要对应一个新规格，现在是 {n} 件商品、{given} 个新规格。
  same_address: {en: That is already its address., zh: 该订单的收货地址已经是这个了。}
  already_invoiced: {en: An invoice has already been requested for this order., zh: 该订单已经申请过发票。}
  totals_differ:
    en: "The order's records do not show what was paid for each item, because its totals do not add up, so a supervisor must decide."
    zh: "该订单的各项金额与总额对不上，无法确定每件商品的实付金额，需要由主管审批。"
  swapped_before:
    en: "Some of these goods have been swapped for others already, so a supervisor must decide."
    zh: "其中有商品已经更换过，需要由主管审批。"
  which_was_refunded:
    en: "This item was bought at several prices, and the records do not show which unit has been refunded, so a supervisor must decide."
    zh: "该商品以不同价格购买了多件，记录中看不出已退款的是哪一件，需要由主管审批。"
  partly_paid:
    en: "The order has not been paid in full, so a supervisor must decide."
    zh: "该订单尚未付清，需要由主管审批。"
  replaced_before:
    en: "It has been replaced once already, so a supervisor must decide."
    zh: "该商品已经换过一次，需要由主管审批。"
  above_customer_limit:
    en: "Refunds and replacements of more than {customer_limit} in {customer_days} days need a supervisor's approval."
    zh: "{customer_days} 天内累计退款和补换超过 {customer_limit}，需要主管审批。"
  final_sale:
    en: "It was a final sale, so it can be returned only if it is faulty."
    zh: "该商品售出不退，只有存在质量问题才能退换。"
  no_store_credit:
    en: "We do not give store credit. The money can go back to your original payment instead."
    zh: "本店不支持退到账户余额，款项可以改为退回原支付方式。"
  credit_only:
    en: "For goods that are not faulty, we give store credit only."
    zh: "非质量问题的退换，款项只能退到账户余额。"
  credit_impossible:
    en: "For goods that are not faulty we give store credit only, and I cannot add it to your account. Please ask for a person."
    zh: "非质量问题的退换只能退到账户余额，但我无法为您入账，请要求转人工。"

check:
  "yes": {en: "Yes, you can ask for {what}.", zh: "可以申请：{what}。"}
  "no": {en: "No, {what} is not possible.", zh: "无法办理：{what}。"}
  exchange: {en: There are other variants if you would rather exchange., zh: 还有其他规格，也可以选择换货。}
  how:
    en: I have not started anything. To go ahead, say “refund order {order}”.
    zh: 目前尚未提交申请。如需办理，请回复“订单 {order} 退款”。
  how_for_items:
    en: I have not started anything. To go ahead, say “refund the {items} in order {order}”.
    zh: 目前尚未提交申请。如需办理，请回复“订单 {order} 的 {items}退款”。

refunds:
  title: {en: "Your latest refund requests:", zh: 您最近的退款申请：}
  none: {en: I have no refund request on record., zh: 没有查到退款申请。}
  line: {en: "{at}: {text}", zh: "{at} {text}"}
  unconfirmed: {en: "You have not confirmed {what}. Ask for it again to go ahead.", zh: "尚未确认：{what}。如需办理，请重新提出。"}

sum:
  parts: {en: "The sum is made up of {parts}.", zh: "金额明细：{parts}。"}
  part: {en: "{name} {amount}", zh: "{name} {amount}"}
