priority: 50
rules:
  - '\b(refund(ed)?|reimburse\w*|money back|return(ing)?|(send|sending|give|take|ship)( \S+){0,4} back)\b'
  - '退[款货钱掉]|退[了回]|[想要]退|申请退|退一下|[我给]退|退$|退吧'
slots:
  order_id:
    description: the order number
    mentions: order
    each: true
    ask:
      en: Which order is it? Please give me its number.
      zh: 请问是哪个订单？请告诉我订单号。
  skus:
    description: only these items, one entry a unit
    type: list
    mentions: [product, category]
  reason: {description: in the customer's words, quotes: true}
steps:
  - id: refund
    tool: apply_refund
    args: {order_id: $slots.order_id, skus: $slots.skus, reason: $slots.reason}
