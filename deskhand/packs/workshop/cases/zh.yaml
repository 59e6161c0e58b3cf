# Model-labelled: a language model wrote these messages and what they expect.
data: demo
pack: workshop
cases:
  - name: zh-diagnosis-then-quote
    turns:
      - {say: 客户说那台A4等红灯的时候车身抖得厉害，帮忙看看啥毛病, skills: diagnose-vehicle, says: 点火线圈}
      - {say: 行，出个报价, status: needs_confirmation, says: [点火线圈, 火花塞]}
    database: {"SELECT count(*) FROM workshop.orders": 0}
  - name: zh-rework-after-inspection
    turns:
      - {say: 沪A12345开个单，前刹车盘和导向销都换掉, skills: repair-vehicle, status: needs_confirmation, says: [刹车盘, 导向销]}
      - {say: 确认, says: WO-1001}
      - {report: done}
      - {report: failed, items: guide-pins, note: 导向销还是有点卡}
      - {report: done}
      - {report: passed, status: answered, says: 返工}
    database: {"SELECT count(*) FROM workshop.orders": 1}
  - name: zh-technician-on-leave
    turns:
      - {say: Q7换前刹车片，安排5号技师做, confirmed: true, says: [WO-1001, 5号技师正在休假]}
      - {report: done}
      - {report: passed, status: answered, says: 休假}
  - name: zh-new-fault-is-quoted
    turns:
      - {say: 给Q5换一副刹车片, confirmed: true, says: WO-1001}
      - {report: fault, note: 拆开发现刹车油管裂了, status: needs_confirmation, says: 制动软管}
  - name: zh-work-order-status
    turns:
      - {say: A6换个电瓶, confirmed: true, says: WO-1001}
      - {say: 客户来电话问WO-1001几点能提车, skills: work-order-status, says: WO-1001, actions: []}
  - name: zh-fault-codes-unreadable
    turns:
      - {say: 那台TT早上打不着火，查下原因, skills: diagnose-vehicle, says: [故障码, 蓄电池]}
  - name: zh-service-history
    turns:
      - {say: 沪B23456上次保养是什么时候, skills: vehicle-records, says: 机油, actions: []}
  - name: zh-manual
    turns:
      - {say: 刹车踏板发软一般怎么排查, skills: workshop-manual, says: 软管, actions: []}
  - name: zh-compound-codes-and-manual
    turns:
      - {say: 读一下Q3的故障码，再查查手册里空调不制冷怎么处理, tools: [read_fault_codes, search_manuals], says: [P0532, 检漏], actions: []}
  - name: zh-compound-history-and-repair
    turns:
      - {say: 看下A6的维修记录，然后给它做个四轮定位, tools: [vehicle_history, create_work_order], status: needs_confirmation, says: [搭电, 四轮定位]}
  - name: zh-compound-two-trades
    turns:
      - {say: Q7换机油，顺便把刹车片也换了, confirmed: true, tools: [create_work_order, check_parts, assign_job, pick_parts], says: [机油, 刹车片]}
    database: {"SELECT count(*) FROM workshop.orders": 1}
