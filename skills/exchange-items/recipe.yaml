priority: 52
rules:
  - '\b(exchang(e|ed|ing)|swap(ped)?|replace(d)?|a replacement (for|on))\b'
  - '\b(change|switch|make)\b.*\b(colou?r|size|variant|black|white|blue|green|silver|gr[ae]y|pink|red|\d+ ?[gt]b)\b'
  - '换货|调换|换新|更换|换[成为]|换一?[个台副只下](?!<category>)|换颜色|改颜色|[换改].{0,2}[黑白蓝绿银灰粉红]色'
unless:
  - '<address>|\baddress\b|地址|以旧换新|\b(recommend|suggest)|推荐'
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
  new_skus: {description: the colour or size wanted, type: list, mentions: option}
  reason: {description: in the customer's words, quotes: true}
steps:
  - id: order
    tool: query_order
    args: {order_id: $slots.order_id}
  - id: exchange
    tool: exchange_items
    args: &swap {order_id: $order.order_id, skus: $slots.skus, new_skus: $slots.new_skus, reason: $slots.reason}
    when: {ref: $order.status, not_equals: pending}
  - id: change
    tool: change_items
    args: *swap
    when: {ref: $order.status, equals: pending}
