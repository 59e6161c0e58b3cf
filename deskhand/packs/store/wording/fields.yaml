# What the pages call the store's facts, and the inputs of its verdicts.
subject:
  order: {en: Order, zh: 订单}
  orders: {en: Orders, zh: 订单}
  customer: {en: Customer, zh: 客户}
  invoice: {en: Invoice, zh: 发票}
  product: {en: Product, zh: 商品}
  parcel: {en: Parcel, zh: 包裹}
  sku: {en: Product, zh: 商品}
  bundle: {en: Bundle, zh: 套装}
  document: {en: Document, zh: 文档}
  guide: {en: Guide, zh: 排查指南}
  action: {en: Request, zh: 申请}

field:
  goodwill: {en: "goodwill given before", zh: 此前的补偿}
  beyond_payment: {en: "more than was paid, by", zh: 超出实付的部分}
  is_money_promised: {en: "refund under way", zh: 有退款在办理}
  was_rejected: {en: "rejected before", zh: 曾被驳回}
  overrides: {en: "exception asked for", zh: 申请特例}
  waives_goods: {en: "goods are kept", zh: 无需退回商品}
  address: {en: address, zh: 地址}
  amount: {en: amount, zh: 金额}
  asked_at: {en: time of asking, zh: 申请时间}
  at: {en: time, zh: 时间}
  can_exchange: {en: can be exchanged, zh: 可换货}
  cancelled_units: {en: units cancelled, zh: 已取消件数}
  category: {en: category, zh: 品类}
  cause: {en: fault or damage, zh: 故障或损坏}
  count: {en: number, zh: 数量}
  currency: {en: currency, zh: 币种}
  delivered_at: {en: delivery time, zh: 签收时间}
  details: {en: what the customer says, zh: 客户描述}
  doubt: {en: doubt about the reason, zh: 原因存疑}
  email: {en: email, zh: 邮箱}
  events: {en: tracking history, zh: 物流记录}
  expected_at: {en: expected delivery, zh: 预计送达}
  goods: {en: goods, zh: 商品}
  is_like_for_like: {en: like for like, zh: 同款换货}
  items: {en: items, zh: 商品}
  kind: {en: kind of request, zh: 申请类型}
  location: {en: location, zh: 当前位置}
  may_have_arrived: {en: delivery is unreported, zh: 签收情况未知}
  more_items: {en: lines not shown, zh: 未列出的商品}
  name: {en: name, zh: 名称}
  obstacle: {en: obstacle, zh: 无法办理的原因}
  opened: {en: opened, zh: 已拆封}
  options: {en: options, zh: 规格}
  order_count: {en: orders in all, zh: 订单总数}
  ordered_at: {en: order time, zh: 下单时间}
  pages: {en: pages, zh: 页数}
  paid: {en: amount paid, zh: 已付金额}
  passage: {en: passage, zh: 原文}
  payment_method: {en: payment method, zh: 支付方式}
  phone: {en: phone, zh: 电话}
  quantity: {en: quantity, zh: 数量}
  reason: {en: reason, zh: 原因}
  refundable: {en: can be refunded, zh: 可退款}
  refundable_amount: {en: refundable amount, zh: 可退金额}
  refunded: {en: refunded so far, zh: 已退}
  refunded_units: {en: units refunded, zh: 已退件数}
  requested: {en: requested, zh: 已申请}
  requested_at: {en: time of the request, zh: 申请时间}
  rule: {en: rule, zh: 规则}
  sku: {en: SKU, zh: SKU}
  store_credit: {en: store credit, zh: 账户余额}
  tax_id: {en: tax number, zh: 税号}
  timezone: {en: time zone, zh: 时区}
  title: {en: title, zh: 抬头}
  to_customer: {en: amount to the customer, zh: 退还金额}
  tracking_no: {en: tracking number, zh: 运单号}
  unit_price: {en: unit price, zh: 单价}
  variant_count: {en: variants, zh: 规格数}
  variants_in_stock: {en: variants in stock, zh: 有货规格数}
  warranty_months: {en: months of warranty, zh: 保修月数}
  shipped_at: {en: "dispatch time", zh: "发货时间"}
  is_sent: {en: "sent", zh: "已发出"}
  is_partly_sent: {en: "partly sent", zh: "部分发货"}
  is_final_sale: {en: "final sale", zh: "售出不退"}
  is_replacement: {en: "itself a replacement", zh: "已是补换品"}
  product_id: {en: "product id", zh: "商品编号"}
  order_discount: {en: "discount on the order", zh: "整单优惠"}
  discount: {en: "discount", zh: "优惠"}
  tax: {en: "tax", zh: "税费"}
  shipping: {en: "shipping", zh: "运费"}
  fees: {en: "fees", zh: "附加费用"}
  restocking_fee: {en: "restocking fee", zh: "退货手续费"}
  difference: {en: "difference in price", zh: "差价"}
  carried_over: {en: "discount and tax carried over", zh: "沿用的优惠和税费"}
  owed: {en: "amount still owed", zh: "抵扣未付金额"}
  unpaid: {en: "payment yet to be collected", zh: "待收款"}
  to_balance:
    en: "adjustment to match the payment"
    zh: "按剩余实付金额调整"
  parts: {en: "parts of the amount", zh: "金额明细"}
  worth: {en: "paid for these units", zh: "所涉商品实付"}
  worth_before: {en: "paid for units already gone", zh: "此前已退商品实付"}
  is_all_faulty: {en: "all were faulty", zh: "全部有质量问题"}
  unknown: {en: "what is not known", zh: "无法确定之处"}
  wants_credit: {en: "asked for store credit", zh: "要求退到余额"}
  return_paid_by: {en: return postage paid by, zh: 退货运费承担方}
  returned_lately: {en: "had back in 30 days", zh: "30 天内已退换"}

value:
  cancel_units: {en: cancel some units, zh: 取消部分商品}
  not_wanted: {en: not wanted, zh: 不想要了}
  faulty: {en: faulty, zh: 质量问题}
  wrong_item: {en: wrong item, zh: 发错货}
  arrived_damaged: {en: arrived damaged, zh: 到货破损}
  damaged_by_customer: {en: damaged by the customer, zh: 人为损坏}
  unread: {en: the reason is unclear, zh: 原因不明确}
  not_received: {en: not received, zh: 未收到货}
  missing_item: {en: missing item, zh: 少件}
  charged_twice: {en: charged twice, zh: 重复扣款}
  price_adjustment: {en: price adjustment, zh: 补差价}
  refund: {en: refund, zh: 退款}
  exchange: {en: exchange, zh: 换货}
  change: {en: change, zh: 更换商品}
  cancel: {en: cancel, zh: 取消订单}
  address: {en: address, zh: 修改地址}
  invoice: {en: invoice, zh: 开具发票}
  fault: {en: fault, zh: 质量问题}
  damage: {en: damage, zh: 损坏}
  refunded_elsewhere: {en: "a refund in the shop names no item", zh: "店铺退款未注明商品"}
  totals_differ: {en: "the totals do not add up", zh: "金额对不上"}
  customer: {en: the customer, zh: 顾客}
  shop: {en: the shop, zh: 店铺}
  swapped_before: {en: "the item may have been swapped already", zh: "商品可能已经更换过"}
  which_was_refunded: {en: "it is unclear which unit the shop refunded", zh: "不清楚店铺退的是哪一件"}
  partly_paid: {en: "not paid in full", zh: "尚未付清"}

# How staff report on a claim.
outcome:
  resolved: {en: resolved, zh: 已解决}
  rejected: {en: rejected, zh: 不成立}
