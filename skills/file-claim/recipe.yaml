priority: 62
includes: [process-refund, payment-inquiry]
rules:
  - '<claim>|\b(says|shows|marked)( as)? delivered|显示已?签收'
slots:
  order_id:
    description: the order number
    mentions: order
    each: true
    ask:
      en: Which order is it? Please give me its number.
      zh: 请问是哪个订单？请告诉我订单号。
  kind:
    description: not_received, missing_item, charged_twice, price_adjustment or other
    mentions: claim
    ask: {en: 'What should I report to our staff?', zh: 请问要向工作人员反馈什么问题？}
  details: {description: what the customer said of it}
steps:
  - id: claim
    tool: file_claim
    args: {order_id: $slots.order_id, kind: $slots.kind, details: $slots.details}
examples:
  - it was signed for but nothing came
  - my parcel was stolen from the porch
  - the box was empty
  - order <order> came without the <product>
  - a <category> is missing from my order <order>
  - only one of the two in order <order> turned up
  - half of what I ordered is not in the box
  - the money left my card two times
  - it is cheaper now than when I paid
  - 签收了可我根本没拿到
  - 包裹被快递弄丢了
  - 箱子里少了一样东西
  - 同一笔钱付了两遍
  - 刚买完就降价要补差价
