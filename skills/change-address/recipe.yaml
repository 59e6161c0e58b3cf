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
examples:
  - send it to my office instead
  - I've moved so deliver to the new place
  - update the shipping adres on <order>
  - redirect the parcel to another street
  - the delivery location is wrong
  - ship <order> somewhere else
  - I typed the wrong house number
  - edit where it is being delivered
  - correct my postcode
  - 我搬家了寄到新家吧
  - 收货地填错了
  - 改送到公司
  - 门牌号写错了帮我改
  - 换个收货的地方
  - 能送到别的地方吗
  - 修改收货信息
  - 这单改寄到学校
