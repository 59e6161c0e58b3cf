tool:
  vehicle_history: {en: read the service history, zh: 查询维修记录}
  read_fault_codes: {en: read the fault codes, zh: 读取故障码}
  search_manuals: {en: search the manuals, zh: 查阅维修手册}
  list_repairs: {en: list the repair operations, zh: 查询维修项目}
  propose_repairs: {en: propose repairs, zh: 提出维修建议}
  diagnose_vehicle: {en: diagnose the fault, zh: 诊断故障}
  query_work_orders: {en: look up the work orders, zh: 查询工单}
  create_work_order: {en: open the work order, zh: 开立工单}
  resume_work_order: {en: resume the work order, zh: 恢复工单}
  check_parts: {en: check and reserve the parts, zh: 核对并预留配件}
  assign_job: {en: assign a technician and a bay, zh: 安排技师和工位}
  pick_parts: {en: pick the parts, zh: 领料}
  record_work: {en: record the work, zh: 记录施工}
  inspect_work: {en: inspect and road-test the car, zh: 终检和路试}

source:
  workshop: {en: the workshop system, zh: 车间系统}
  vehicles: {en: the vehicle file, zh: 车辆档案}
  knowledge: {en: the library of manuals, zh: 维修手册}

trade:
  any: {en: this work, zh: 施工}
  brakes: {en: brakes, zh: 制动}
  chassis: {en: chassis work, zh: 底盘}
  engine: {en: engines, zh: 发动机}
  electrical: {en: electrics, zh: 电气}
  climate: {en: air conditioning, zh: 空调}

outcome:
  done: {en: done, zh: 完成}
  failed: {en: failed, zh: 失败}
  skipped: {en: "skipped: it failed, but is not critical", zh: 未成功，非关键步骤，已跳过}
  not_reached: {en: not reached, zh: 未执行}
  called_off: {en: "declined, withdrawn or expired", zh: 已拒绝、撤回或过期}
  stopped: {en: stopped by staff, zh: 人工中止}
  expired: {en: nobody answered in time, zh: 等待超时}
  declined: {en: the extra cost was declined, zh: 追加费用被拒绝}
  refused: {en: a step was refused, zh: 有步骤被拒绝}
  interrupted: {en: the order was interrupted, zh: 工单被打断}
  missing_part: {en: a part is missing, zh: 缺件}
  technician_away: {en: the technician is on leave, zh: 技师休假}
  technician_unqualified: {en: the technician is not qualified, zh: 技师无资质}
  no_technician: {en: no qualified technician, zh: 无合适技师}
  new_fault: {en: another fault was found, zh: 发现新故障}
  blocked: {en: the work cannot go on, zh: 无法继续施工}
  failed_inspection: {en: did not pass, zh: 未通过}

standing:
  waiting: {en: waiting to be assigned, zh: 待派工}
  working: {en: being worked on, zh: 施工中}
  inspection: {en: awaiting inspection, zh: 待质检}
  ready: {en: ready for hand-over, zh: 待交车}
  collected: {en: collected, zh: 已交车}
  stopped: {en: stopped, zh: 已中止}

column:
  item: {en: Item, zh: 项目}
  quantity: {en: Quantity, zh: 数量}
  price: {en: Price, zh: 金额}
  plan: {en: Plan, zh: 计划}
  step: {en: Step, zh: 步骤}
  outcome: {en: Outcome, zh: 结果}
  order_id: {en: Order, zh: 工单}
  vehicle: {en: Vehicle, zh: 车辆}
  status: {en: Status, zh: 状态}
  bay: {en: Bay, zh: 工位}
  technicians: {en: Technicians, zh: 技师}
  promised_at: {en: Promised, zh: 交车时间}
