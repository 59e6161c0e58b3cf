priority: 50
rules:
  - '\b(replace|renew|change|swap|fit|install|(?<!<)repair|fix|lubricate|grease|recharge|regas|align|needs? (an? )?new|(open|create|raise|start|write up) (an? |the )?(new )?(work |repair )?order|quote|book)\b'
  - '\b(do|needs?|wants?|put)\b.*<repair>|^<repair> (the|on|for)\b|<repair> (change|replacement|service)\b|\bnew <repair>'
  - '\b(how much (for|is|are|to)|price( up)?|estimate|cost of)\b.*<repair>|<repair>.{0,4}多少钱'
  - '换|开(个|一?张)?(维修)?工?单|报个?价|修(理|一下|好|复)|维修(?![记历手])|(做|加注?).{0,3}<repair>'
unless:
  - '^(?!.*<repair>).*(nois|squea|grind|rattl|shak|misfir|leak|诊断|异响|抖|漏)'
  - '\bhow (do|to|should|often)\b|\bwhat(''s| is) the (min|max|\w* ?limit)|\bwhen (was|were|did)\b|怎么换|如何|换过|什么时候换'
  - '\b(resume|reopen)\b|恢复'
  - '\bbook (me|us|an? (taxi|table|room|flight))\b'
slots:
  vehicle:
    description: its plate, VIN or model
    mentions: vehicle
    each: true
    ask:
      en: Which vehicle is it? Please give its plate. One that is not on file must be imported first.
      zh: 请问是哪辆车？请提供车牌号。档案中没有的车辆需要先导入。
  repairs:
    description: each part to replace or job to do
    type: list
    mentions: repair
    ask:
      en: Which repairs does it need? Name the parts to replace, or describe the symptom for a diagnosis.
      zh: 需要做哪些维修？请说明要更换的部件，或描述故障现象以便诊断。
  diagnosis: {description: the cause, quotes: true}
  technician: {description: only if one is asked for, mentions: technician}
steps:
  - id: order
    tool: create_work_order
    args: {vehicle: $slots.vehicle, diagnosis: $slots.diagnosis, repairs: $slots.repairs}
  - id: codes
    tool: read_fault_codes
    args: {vehicle: $order.vehicle}
  - id: parts
    tool: check_parts
    args: {order_id: $order.order_id}
  - id: assign
    tool: assign_job
    args: {order_id: $parts.order_id, technician: $slots.technician}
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
  - get the <repair> done on <vehicle>
  - <vehicle> is in for <repair>
  - go ahead with the <repair>
  - sort out the <repair> on <vehicle>
  - carry out <repair> for <vehicle>
  - schedule <repair> for <vehicle>
  - 给<vehicle>安排<repair>
  - <vehicle>进厂做<repair>
  - 把<repair>处理一下
  - 安排师傅弄一下<repair>
