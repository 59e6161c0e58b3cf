# What the pages call facts and reports.
subject:
  vehicle: {en: vehicle, zh: 车辆}
  work_order: {en: work order, zh: 工单}

field:
  bay: {en: bay, zh: 工位}
  cause: {en: cause, zh: 原因}
  codes: {en: fault codes, zh: 故障码}
  cost: {en: cost, zh: 费用}
  hours: {en: hours, zh: 工时}
  mileage: {en: mileage, zh: 里程}
  order_id: {en: work order, zh: 工单号}
  passages: {en: passages, zh: 手册摘录}
  pickup_at: {en: ready at, zh: 交车时间}
  promised_at: {en: promised for, zh: 预计交车}
  repairs: {en: repairs, zh: 维修项目}
  replans: {en: changes of plan, zh: 重新规划次数}
  status: {en: status, zh: 状态}
  technicians: {en: technicians, zh: 技师}
  vehicle: {en: vehicle, zh: 车辆}
  visits: {en: visits, zh: 维修记录}

outcome:
  away: {en: the technician is away, zh: 技师不在}
  fault: {en: another fault was found, zh: 发现新故障}
  passed: {en: passed, zh: 通过}
