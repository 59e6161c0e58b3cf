priority: 53
rules:
  - '\b(cancel\w*|call off)\b'
  - '取消|撤单|别发货?了|不[要用]发货?了'
slots:
  order_id:
    description: the order number
    mentions: order
    each: true
    ask:
      en: Which order is it? Please give me its number.
      zh: 请问是哪个订单？请告诉我订单号。
  reason: {description: in the customer's words, quotes: true}
steps:
  - id: cancel
    tool: cancel_order
    args: {order_id: $slots.order_id, reason: $slots.reason}
