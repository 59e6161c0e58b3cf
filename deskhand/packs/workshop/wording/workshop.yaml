vehicle:
  label: {en: "the {year} {make} {model} ({plate})", zh: "{year} 款 {make} {model}（{plate}）"}
  unknown:
    en: No vehicle on file matches “{name}”. Please give its plate or VIN.
    zh: 档案中没有与“{name}”相符的车辆，请提供车牌号或车架号。
  several:
    en: "More than one vehicle matches “{name}”, such as {plates}. Please ask again with the plate."
    zh: 有多辆车与“{name}”相符，例如 {plates}。请带上车牌号再说一次。
  label_no_year: {en: "the {make} {model} ({plate})", zh: "{make} {model}（{plate}）"}
  at_km: {en: "{plate} ({mileage} km)", zh: "{plate}（当前里程 {mileage} 公里）"}
  at_miles: {en: "{plate} ({mileage} miles)", zh: "{plate}（当前里程 {mileage} 英里）"}
  history: {en: "Service history of {plate}:", zh: "{plate} 的维修记录："}
  no_history: {en: "{plate} has no service history here.", zh: "{plate} 在本店没有维修记录。"}
  visit: {en: "{day}: {work}", zh: "{day}：{work}"}
  code: {en: "{code} ({meaning})", zh: "{code}（{meaning}）"}
  codes: {en: "Fault codes in {plate}: {codes}.", zh: "{plate} 的故障码：{codes}。"}
  no_codes: {en: "{plate} has no fault codes on file.", zh: "{plate} 没有故障码。"}
  unread: {en: "The fault codes of {plate} could not be read.", zh: "未能读取 {plate} 的故障码。"}

repair:
  unknown:
    en: "“{name}” is not one of our repair operations. Nothing has been quoted. The nearest are: {known}."
    zh: “{name}”不是本店的维修项目，因此没有报价。相近的项目：{known}。
  which:
    en: "“{name}” is not one of our repair operations, so nothing has been quoted. Do you mean one of these?"
    zh: “{name}”不是本店的维修项目，因此还没有报价。您指的是下面哪一项？
  leave_out: {en: Leave it out, zh: 不做这一项}
  how_many: {en: "For “{name}”, how many times is the job to be done?", zh: "“{name}”要做几份？"}
  as_a_whole: {en: "For “{name}”, we have one job, which is done once on a car. Shall I quote that?", zh: "“{name}”对应的项目每辆车只做一次。按一次报价可以吗？"}
  uncounted:
    en: "“{name}” does not say how many times {code} is to be done. Give its id with a quantity."
    zh: “{name}”没有说明 {code} 要做几份。请给出项目编号和数量。
  only_once:
    en: "{code} is done once on a car, so I cannot quote it {count} times. Ask for it with no quantity."
    zh: "{code} 每辆车只做一次，无法按 {count} 份报价。请不要填写数量。"
  times: {en: "{name} × {count}", zh: "{name} × {count}"}
  per_item: {en: "{name} (per item)", zh: "{name}（按件）"}
  no_parts: {en: "No parts are listed for {vehicle}: {repair}.", zh: "配件目录中没有适用于 {vehicle}的配件：{repair}。"}
  offered: {en: "Our repairs: {repairs}.", zh: "本店的维修项目：{repairs}。"}
  more: {en: "There are {count} more.", zh: "另有 {count} 项。"}

manual:
  nothing: {en: The manuals have nothing on that., zh: 维修手册中没有相关内容。}
  heading: {en: "{title}: {section}", zh: "{title}：{section}"}
  passage: {en: "**{heading}.** {text}", zh: "**{heading}**　{text}"}

diagnosis:
  known_faults:
    en: "**Likely cause for {plate}**, from the known faults: {cause}."
    zh: "**{plate} 的可能原因**（依据已知故障）：{cause}。"
  model:
    en: "**Likely cause for {plate}**, in the model's words: “{cause}”."
    zh: "**{plate} 的可能原因**（模型的判断）：“{cause}”。"
  model_repairs:
    en: "**The model's explanation for {plate} is not shown,** since it claims more than the records hold."
    zh: "**模型对 {plate} 的解释超出了档案记录**，因此不予显示。"
  records: {en: "**No known fault fits {plate}.** Its records show:", zh: "**{plate} 没有相符的已知故障。** 档案如下："}
  estimate: {en: "At today's prices that is {total}.", zh: "按现价计 {total}。"}
  which: {en: "Which repair shall I quote? Pick one, or name the repairs.", zh: 需要为哪个项目报价？请选择，或直接说明维修项目。}
  code: {en: "Fault code {code}", zh: "故障码 {code}"}
  visit: {en: "History, {day}: {work}", zh: "维修记录，{day}：{work}"}
  manual: {en: "Manual: “{heading}”", zh: "维修手册：“{heading}”"}
  repairs: {en: "**Proposed:** {repairs}.", zh: "**建议维修**：{repairs}。"}
  ask: {en: "Shall I prepare the quote?", zh: 需要报价吗？}
  quote: {en: Prepare the quote, zh: 报价}
  nothing:
    en: I found no cause for that in {plate}. Have a technician look, then tell me which repairs to make.
    zh: 未能判断 {plate} 的故障原因。请技师检查后告诉我需要哪些维修。

quote:
  new: {en: "a work order for {vehicle}: {repairs}", zh: "为 {vehicle}开工单，{repairs}"}
  more: {en: "further work on {order}: {repairs}", zh: "工单 {order} 的追加报价，{repairs}"}
  resume: {en: "going on with {order} for {vehicle}: {repairs}", zh: "恢复工单 {order}，{vehicle}，{repairs}"}
  hours: {en: "{hours} h", zh: "{hours} 小时"}
  gone: {en: That quote is no longer open., zh: 该报价已失效。}
  payable: {en: That is payable at hand-over., zh: 交车时结算。}
  extra:
    en: "That is extra, and brings the whole bill to **{total}**, payable at hand-over."
    zh: 这是追加的费用，整单合计 **{total}**，交车时结算。
  unchanged: {en: "The whole bill stays at **{total}**.", zh: "整单仍为 **{total}**。"}
  covers:
    en: This one confirmation covers the parts, the work and the inspection, and substitute parts that cost no more.
    zh: 本次确认涵盖备料、派工、施工和质检，以及价格不高于原件的替代配件。
  opened:
    en: "**{order} is open** for {vehicle}: {repairs}. That is {hours} h and {total}."
    zh: "**工单 {order} 已开立**：{vehicle}，{repairs}，共 {hours} 工时，{total}。"
  extended:
    en: "**{order} is extended**: {repairs}. That is {hours} h and {total} in all."
    zh: "**工单 {order} 已追加项目**：{repairs}，合计 {hours} 工时，{total}。"
  resumed:
    en: "**{order} is open again**: {repairs}. That is {hours} h and {total} in all."
    zh: "**工单 {order} 已恢复**：{repairs}，合计 {hours} 工时，{total}。"

part:
  count: {en: "{count} × {name}", zh: "{name} × {count}"}
  label: {en: "{name} ({sku})", zh: "{name}（{sku}）"}

parts:
  check: {en: "the parts for {order}", zh: "为工单 {order} 备料"}
  dearer: {en: "dearer substitute parts for {order}, which would use {parts}", zh: "工单 {order} 改用价格更高的替代配件，用料为{parts}"}
  missing: {en: "**Out of stock:** {part} (days to deliver: {days}).", zh: "**缺货**：{part}，订货需 {days} 天。"}
  lacking: {en: "**Out of stock:** {part}.", zh: "**缺货**：{part}。"}
  instead: {en: "In stock as a substitute: {part}.", zh: "有替代件：{part}。"}
  nothing_else: {en: No substitute is in stock., zh: 没有可用的替代件。}
  reserved: {en: "Reserved: {parts}.", zh: "已预留配件：{parts}。"}
  new_bill: {en: "That brings the whole bill to **{total}**.", zh: "整单合计变为 **{total}**。"}
  none: {en: No further parts are needed., zh: 无需另备配件。}
  pick: {en: "picking the parts for {order}", zh: "为工单 {order} 领料"}
  picked: {en: "The parts have been issued to bay {bay}.", zh: "配件已发至工位 {bay}。"}
  none_to_pick: {en: There are no parts to issue., zh: 无需领料。}

job:
  assign: {en: "a technician and a bay for {order}", zh: "为工单 {order} 安排技师和工位"}
  assigned: {en: "Assigned to {names} in bay {bay}, promised for {at}.", zh: "已派工给{names}，工位 {bay}，预计 {at} 交车。"}
  in_bay: {en: "It is in bay {bay} for its inspection, promised for {at}.", zh: "已安排在工位 {bay} 质检，预计 {at} 交车。"}
  no_bay: {en: "No bay is free for this car. It goes on by itself when one is.", zh: 暂无可用工位，有空位后会自动继续。}
  no_one_free: {en: The technician that it needs is busy. It goes on by itself when one is free., zh: 所需技师正忙，空出后会自动继续。}
  nobody_called: {en: "We have no technician called “{name}”.", zh: "本店没有名为“{name}”的技师。"}
  technician_away: {en: "{name} is on leave.", zh: "{name}正在休假。"}
  technician_unqualified: {en: "{name} is not qualified for these repairs.", zh: "{name}不具备这些项目的资质。"}
  no_technician: {en: "Nobody who is in today is qualified for {trades}.", zh: "今天在岗的技师都不具备{trades}资质。"}

work:
  on_the_board: {en: It is reported on the Workshop page., zh: 请在“车间”页面回报。}
  any: {en: "the work on {order}", zh: "工单 {order} 的施工"}
  job: {en: "{name}'s work on {order}: {repairs}", zh: "{name}在工单 {order} 上的施工，{repairs}"}
  done: {en: "{name} has finished: {repairs}.", zh: "{name}已完工：{repairs}。"}
  fault: {en: "{name} has found another fault.", zh: "{name}在施工中发现了新的故障。"}
  away: {en: "{name} has gone on leave with the job unfinished.", zh: "{name}已请假，施工尚未完成。"}
  blocked: {en: "{name} cannot go on with the job.", zh: "{name}无法继续施工。"}
  note: {en: "{by} notes: “{note}”", zh: "{by}备注：“{note}”"}

inspection:
  of: {en: "the final check and road test of {order}", zh: "工单 {order} 的终检和路试"}
  passed: {en: "The car has passed its final check and road test, by {by}.", zh: "终检和路试已通过，质检员：{by}。"}
  failed: {en: "**The inspection failed.** To be done again, at no charge: {repairs}.", zh: "**质检未通过**，需免费返工：{repairs}。"}

check:
  what_fault:
    en: Say what the fault is in a note, or name the further repairs as items.
    zh: 请在备注中说明故障，或列出需要追加的维修项目。
  which_failed:
    en: "Name each repair that failed as an item, by its id: {codes}."
    zh: 请用编号列出未通过的维修项目：{codes}。
  own_work: {en: "{name} did this work, so somebody else must inspect it.", zh: "这是{name}施工的，须由他人质检。"}
  no_items: {en: That outcome takes no items., zh: 该结果不需要列出项目。}
  too_many: {en: "Name at most {repairs} repairs, and {each} of each.", zh: "最多 {repairs} 个项目，每项最多 {each} 份。"}

stop:
  by: {en: "{by} stopped it.", zh: "由{by}中止。"}
  reported: {en: "{by} reported: {reason}.", zh: "{by}回报：{reason}。"}
  missing: {en: "Out of stock: {parts}.", zh: "缺货：{parts}。"}
  because: {en: "Cause: {reason}.", zh: "原因：{reason}。"}

refusal:
  still_open: {en: The order is still open. Finish it or stop it first., zh: 工单尚未结束，请先完工或中止。}
  not_stopped: {en: That order has not stopped., zh: 该工单没有中止。}
  closed: {en: The order is no longer open., zh: 该工单已结束。}
  booked: {en: "That work is already on {orders}.", zh: "该项目已在工单 {orders} 中。"}
  no_substitute: {en: That part is not a listed substitute., zh: 该配件不在替代件目录中。}
  unchecked: {en: Its parts have not been reserved., zh: 尚未备料。}
  assigned: {en: It has no work left to assign., zh: 没有待派工的项目。}
  unassigned: {en: That technician and bay are not assigned to it., zh: 尚未派工给该技师和工位。}
  unpicked: {en: Its parts have not been picked., zh: 尚未领料。}
  unfinished: {en: Some of its repairs are not finished., zh: 还有项目未完工。}

order:
  unknown: {en: "There is no work order {order}.", zh: "没有工单 {order}。"}
  none: {en: There are no such work orders., zh: 没有相关工单。}
  heading: {en: "Work orders:", zh: 工单情况：}

report:
  ready:
    en: "**{order_id} is ready for hand-over.** {vehicle} can be collected from {pickup_at}."
    zh: "**工单 {order_id} 已完工待交车**，{vehicle} 可于 {pickup_at} 起取车。"
  stopped:
    en: "**{order_id} for {vehicle} has stopped.** It holds no bay, technician or part any more."
    zh: "**工单 {order_id}（{vehicle}）已中止**，不再占用工位、技师和配件。"
  plan: {en: first, zh: 原计划}
  replan: {en: "replan {number}", zh: "第 {number} 次调整"}
  totals:
    en: "Hours worked: {hours}. Cost: **{cost}**. Replans: {replans}."
    zh: "完成工时 {hours} 小时，费用 **{cost}**，计划调整 {replans} 次。"
  rework: {en: "Of those hours, {rework_hours} were rework, at no charge.", zh: "其中返工 {rework_hours} 小时，不收费。"}
  left:
    en: "Not done: {repairs}."
    zh: 未完成的项目：{repairs}。
  resumable: {en: "{order} can be resumed on the Workshop page.", zh: "可在“车间”页面恢复工单 {order}。"}
  released: {en: "Back in stock: {parts}.", zh: "已退回库存：{parts}。"}

# These replace the engine's phrases, which are written for a shop's customer.
money:
  due_needs_confirmation: {en: "It comes to **{amount}**.", zh: "费用 **{amount}**。"}

choice:
  diagnose-vehicle: {en: Diagnose it, zh: 诊断故障}
  repair-vehicle: {en: Quote a repair, zh: 维修报价}
  vehicle-records: {en: Show its history and fault codes, zh: 查看维修记录和故障码}
  workshop-manual: {en: Search the manuals, zh: 查询维修手册}
  work-order-status: {en: Show where its order stands, zh: 查询工单进度}
  resume-work-order: {en: Resume a stopped order, zh: 恢复已中止的工单}

page:
  chat.withStaff:
    en: The workshop manager has been told. You can go on writing here.
    zh: 已通知车间主管。您可以继续在这里留言。

reply:
  unhandled:
    en: "I could not handle this part: {parts}. Please put it another way."
    zh: 这部分我没能处理：{parts}。请换个说法。
  unhandled_part: {en: There is a part of your message that I cannot help with., zh: 消息中有一部分我无法处理。}
  handed_off: {en: I have passed this to the workshop manager., zh: 已转交车间主管处理。}
  offer:
    en: I can diagnose a symptom, open or resume a work order, or look up a vehicle, an order or the manuals. Work is reported or stopped on the Workshop page.
    zh: 我可以诊断故障、开立或恢复维修工单，或查询车辆、工单和维修手册。回报或中止施工请到“车间”页面。
