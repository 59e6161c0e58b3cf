priority: 60
rules: ['\b(resume|reopen)\b', '恢复.{0,3}(工单|施工|<work_order>)|<work_order>.{0,3}恢复']
includes: [repair-vehicle]
slots:
  order_id:
    description: such as WO-77
    mentions: work_order
    ask: {en: "Which work order is it? Please give its number.", zh: 请问是哪张工单？请提供工单号。}
  repairs: {description: only further work, type: list, mentions: repair}
steps:
  - id: order
    tool: resume_work_order
    args: {order_id: $slots.order_id, repairs: $slots.repairs}
  - id: parts
    tool: check_parts
    args: {order_id: $order.order_id}
  - id: assign
    tool: assign_job
    args: {order_id: $parts.order_id}
  - id: pick
    tool: pick_parts
    args: {order_id: $assign.order_id}
  - id: work
    tool: record_work
    for_each: $assign.jobs
    args: {order_id: $pick.order_id, technician: $item.technician, bay: $assign.bay}
  - id: inspect
    tool: inspect_work
    args: {order_id: $order.order_id}
    depends_on: [work]
examples:
  - carry on with <work_order>
  - restart <work_order>
  - 继续做<work_order>
  - <work_order>重新开工
