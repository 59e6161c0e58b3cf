priority: 55
claims: work_order
rules:
  - '<work_order>|\b(status|progress)\b|\b(open|which|list|show)( \w+)? (work orders|orders|jobs|bays)\b'
  - '\b(is|are|when will|when can)\b.*\b(ready|finished|collected|picked up)\b'
  - '进度|修好了[吗没]|到哪一?步|(什么时候|几点).{0,3}([取交提]车|好)|(哪些|在修的?|所有|查.{0,2})工单|工单状态|工位'
unless:
  - '\b(stop|resume|reopen|cancel|replace|add|done|passed|failed)\b|恢复|取消|中止|停止|更换|追加|完工了$'
slots:
  order_id: {description: such as WO-77, mentions: work_order, each: true}
  vehicle: {description: its plate or model, mentions: vehicle}
steps:
  - id: orders
    tool: query_work_orders
    args: {order_id: $slots.order_id, vehicle: $slots.vehicle}
examples:
  - how is <vehicle> coming along
  - what is in the workshop now
  - how far have we got with <vehicle>
  - what are we working on
  - <vehicle>修得怎么样了
  - 车间现在有哪些车
  - 现在在修什么
