priority: 55
rules:
  - '\b(can|could|may) (i|we)( still)? (return|send)\b|\b(returnable|refundable|eligible|qualif\w+)\b'
  - '\b(can|could)\b.*\bbe (returned|refunded)\b|\b(possible|able|allowed|too late) to (return|refund|get a refund)\b'
  - '\b(what if|what would|what happens|if i|suppose|supposing|thinking (about|of)|might|how much would)\b.*\b(return\w*|refund\w*|get back)\b'
  - '(能|可以|支持)[^,]{0,4}退[^,]{0,3}[吗么嘛不]|能不能退|可不可以退|能否退|是否(可以|能|支持)退|能退多少|(假如|如果|要是|假设).*退'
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
answer:
  field: eligible
  affirmed_by: '\b(can|could|eligible|possible|returnable|refundable)\b|能|可以'
  denied_by: '\btoo late\b|退不了'
steps:
  - id: check
    tool: check_refund
    args: {order_id: $slots.order_id, skus: $slots.skus, reason: $slots.reason}
