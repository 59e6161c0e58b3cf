priority: 54
rules:
  - '\b(chang\w+|updat\w+|correct|edit|fix|modify|switch|new|different|wrong|another)\b.*\baddress\b|\baddress\b.*\b(chang\w+|wrong|incorrect)\b|<address>'
  - '[改换].*地址|地址.*[改换错]'
slots:
  order_id:
    description: the order number
    mentions: order
    each: true
    ask:
      en: Which order is it? Please give me its number.
      zh: 请问是哪个订单？请告诉我订单号。
  address:
    description: the whole new address
    mentions: address
    ask:
      en: What is the new address?
      zh: 请问新的收货地址是什么？
steps:
  - id: address
    tool: change_address
    args: {order_id: $slots.order_id, address: $slots.address}
