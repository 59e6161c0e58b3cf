priority: 16
rules:
  - '\b(how much|what) (did|have|was) (i|we) (pay|paid|charged|spend)\b|\bpayment\b.*<order>|<order>.*\b(payment|paid)\b'
  - '[付花]了多少|实付|支付(记录|金额|成功)'
slots:
  order_id:
    description: the order number
    mentions: order
    each: true
    ask:
      en: Which order is it? Please give me its number.
      zh: 请问是哪个订单？请告诉我订单号。
steps:
  - id: payment
    tool: query_payment
    args: {order_id: $slots.order_id}
