priority: 10
claims: order
rules:
  - '\b(wheres?|status|track\w*|check\w*|look\w* (up|into|at)|updates?|news|happen\w*|going on|progress|eta|state of|details|find)\b.*(<order>|\b(orders?|parcels?|packages?|shipments?|delivery|purchase)\b)'
  - '(<order>|\b(orders?|parcels?|packages?|shipments?|delivery)\b).*\b(arriv\w+|deliver\w+|ship(s|ped)?|sent|dispatch\w*|status|here|c[ao]me|coming|late|delayed|on (its|the) way|track\w*|(turn|show)\w* up|made it|doing|got to|eta|left)\b'
  - '\b(has|have|is|did|when)\b.*\b(it|they|<product>|<category>)\b.*\b(arriv\w+|delivered|shipped|dispatched)\b'
  - '\b(received?|get|got|shipped|sent|delivered|waiting (for|on))\b.*(<order>|\bmy (order|parcel|package)\b)'
  - '\bwhere(''s| is| are)? (it\b|my <)'
  - '(查|看|问|跟踪|追踪).*(订单|<order>|物流|快递|包裹)'
  - '到了?[吗没么]|到哪|到货|送到|送达|签收|收到[了没货]|没收到|没到|发货|发了[吗没]|寄出|物流|快递.*哪|派送|(什么时候|啥时候?|多久|几天|哪天)(能|才能|可以)?[到发送]'
  - '(订单|<order>).*(状态|进度|情况|怎么样|在哪|咋样)'
unless:
  - '\b(refund\w*|return\w*|cancel\w*|exchang\w+|invoice|address|money back)\b|退[款货钱掉]|取消|换货|发票|地址'
slots:
  order_id:
    description: the order or tracking number
    mentions: order
    each: true
    ask:
      en: Which order do you mean? Please give me its number.
      zh: 请问是哪个订单？请告诉我订单号。
  tracking:
    description: true if the parcel's journey is asked for
    type: flag
    cues: '\b(where|track\w*|parcel|package|courier|carrier|logistics)\b|物流|快递|包裹|到哪|在哪|轨迹'
steps:
  - id: order
    tool: query_order
    args: {order_id: $slots.order_id}
  - id: parcel
    tool: query_logistics
    args: {tracking_no: $order.tracking_no}
    when:
      all:
        - {ref: $order.tracking_no, exists: true}
        - any:
            - {ref: $order.status, equals: shipped}
            - {ref: $slots.tracking, equals: true}
