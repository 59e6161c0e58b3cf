priority: 40
rules:
  - '\b(warr?[ae]nt(y|ee|ies)|guarantee|still covered)\b'
  - '保修|质保|在保|过保|保内|保外'
slots:
  order_id:
    description: the order number
    mentions: order
    each: true
    ask:
      en: Which order's warranty should I check? Please give me its number.
      zh: 请问要查询哪个订单的保修？请告诉我订单号。
gives: {category: category}
answer:
  field: covered
  affirmed_by: '\b(warranty|guarantee|covered|valid)\b|保修|质保|在保|保内'
  denied_by: '\b(expired?|out of|ended|over|lapsed|run out)\b|过保|过期|过了|到期|保外'
steps:
  - id: warranty
    tool: check_warranty
    args: {order_id: $slots.order_id}
