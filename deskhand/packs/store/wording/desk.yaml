# For staff who look at a customer, and act for them.
desk:
  order: {en: "Order {order}", zh: "订单 {order}"}
  ordered_at: {en: Ordered, zh: 下单}
  delivered_at: {en: Delivered, zh: 签收}
  paid: {en: Paid, zh: 实付}
  refunded: {en: Gone back, zh: 已退回}
  goodwill: {en: Goodwill, zh: 补偿}
  payment_method: {en: Paid by, zh: 支付方式}
  tracking_no: {en: Tracking, zh: 运单号}
  address: {en: Address, zh: 地址}
  units_refunded: {en: "{n} refunded", zh: "已退 {n} 件"}
  units_swapped: {en: "{n} swapped", zh: "已换 {n} 件"}
  units_cancelled: {en: "{n} cancelled", zh: "已取消 {n} 件"}
  units_unsent: {en: "{n} not sent", zh: "{n} 件未发货"}
  units_final_sale: {en: final sale, zh: 售出不退}
  apply_refund: {en: Refund, zh: 退款}
  exchange_items: {en: Exchange, zh: 换货}
  cancel_order: {en: Cancel, zh: 取消订单}
  change_items: {en: Change items, zh: 更换商品}
  give_goodwill: {en: Goodwill, zh: 补偿}
  skus: {en: Items, zh: 商品}
  amount: {en: "Amount in {currency}", zh: "金额（{currency}）"}
  reason: {en: What the customer says of the goods, zh: 顾客所述的商品情况}
  not_wanted: {en: Not wanted, zh: 不想要了}
  faulty: {en: Faulty, zh: 有质量问题}
  wrong_item: {en: Wrong item sent, zh: 发错货}
  arrived_damaged: {en: Arrived damaged, zh: 收到时已破损}
  damaged_by_customer: {en: Damaged after delivery, zh: 签收后人为损坏}
  refund_to: {en: Pay to, zh: 退回到}
  original: {en: The original payment, zh: 原支付方式}
  store_credit: {en: Store credit, zh: 账户余额}
  too_fine: {en: "The amount must be a multiple of {step}.", zh: "金额必须是 {step} 的整数倍。"}
  pay_another_way:
    en: "{beyond} of this is more than is left of the payment, so pay that part another way."
    zh: "其中 {beyond} 超出了剩余的实付金额，这部分请用其他方式支付。"

# Why a request by staff needs a supervisor.
desk_rule:
  outside_policy: {en: This is an exception to the policy., zh: 这是政策之外的特例。}
  goods_waived: {en: "The customer keeps the goods, which needs a supervisor.", zh: 顾客无需退回商品，需要主管审批。}
  beyond_payment:
    en: "This is {beyond} more than is left of the {paid} that the customer paid for the order."
    zh: "该订单实付 {paid}，这笔补偿比剩余可退金额多 {beyond}。"
  money_promised:
    en: A refund on this order is still under way, so this could pay for the same thing twice.
    zh: 该订单还有退款正在办理，这笔补偿可能造成重复赔付。
