# `what` is a noun phrase from the pack, such as "a refund of ¥299 for…".
action:
  needs_confirmation: {en: "**Please confirm** {what}.", zh: "**请确认**：{what}。"}
  ask: {en: "Shall I go ahead?", zh: 是否确认办理？}
  ask_all:
    en: Shall I go ahead with all of these? Say yes, or give a number for only that one.
    zh: 是否全部确认办理？也可以回复序号，只办理其中一项。
  replaces:
    en: If you agree, this replaces your earlier request.
    zh: 确认后，这将取代您之前提交的申请。
  replaced: {en: "I have dropped an earlier offer: {what}.", zh: "之前的方案已作废：{what}。"}
  superseded: {en: This replaces my earlier offer., zh: 之前的方案已作废，改为以下方案。}
  claimed:
    en: I have passed {what} to our staff, who will look into it. I will tell you here what they find.
    zh: 已转交工作人员核实：{what}。有结果会在这里告知。
  passed_on:
    en: "I have passed this to our staff, who will carry it out: {what}. I will tell you here when it is done."
    zh: 已转交工作人员办理：{what}。办好后会在这里告知。
  not_possible: {en: "Sorry, our staff could not carry out {what}.", zh: "抱歉，工作人员未能办理：{what}。"}
  approved: {en: A supervisor has approved your request., zh: 主管已批准您的申请。}
  send_goods:
    en: Your return number is **{number}**, for {what}. The goods need to reach us by {until}.
    zh: 您的退货单号是 **{number}**（{what}）。请在 {until} 前将商品寄达。
  goods_overdue:
    en: We have not yet received return **{number}**, for {what}. The goods need to reach us by {until}.
    zh: 我们还没有收到退货单 **{number}**（{what}）的商品。请在 {until} 前寄达。
  once_checked: {en: I will tell you here when the goods have been checked., zh: 验收后我会在这里告知您。}
  on_its_way:
    en: Return **{number}**, for {what}, is on its way with tracking number {tracking_no}. I will tell you here when it has been checked.
    zh: 退货单 **{number}**（{what}）已寄出，快递单号 {tracking_no}。验收后会在这里告知。
  return_expired:
    en: Return **{number}**, for {what}, has expired because the goods did not reach us in time. If you have sent them, please ask for a person.
    zh: 因未按时收到商品，退货单 **{number}**（{what}）已过期。如果您已寄出，请要求转人工。
  under_review:
    en: A supervisor is looking at your request for {what}. I will tell you here.
    zh: 主管正在审核您的申请（{what}），有结果会在这里告知。
  looking:
    en: Our staff have asked a supervisor to look at order **{name}**. I will tell you here.
    zh: 工作人员已请主管查看订单 **{name}**，有结果会在这里告知。
  looked:
    en: Our staff have finished looking at order **{name}**, and have made no further change to it.
    zh: 工作人员已查看订单 **{name}**，没有另作更改。
  refused_on_arrival:
    en: I have not gone ahead with {what}. Our staff will check with you that all is settled.
    zh: 我没有再办理：{what}。工作人员会与您核实是否还有未了事项。
  not_accepted:
    en: Sorry, your request for {what} has not been carried out. Our staff will settle with you what happens to the goods.
    zh: 抱歉，您的申请（{what}）未能办理。工作人员会与您商定商品的处理方式。
  past_recall:
    en: That is already under way, so I cannot withdraw it. You can ask for a person.
    zh: 这项申请已在办理中，我无法撤回。您可以要求转人工。
  changed: {en: Something has changed since you agreed., zh: 您确认之后情况有变化。}
  needs_supervisor: {en: This needs a supervisor's approval., zh: 这项操作需要主管审批。}
  awaiting_approval:
    en: Your request for {what} is waiting for a supervisor, who has until {until} to decide. I will tell you here.
    zh: 您的申请（{what}）正在等待主管审批，最迟 {until} 前会在这里告知结果。
  running:
    en: Your request for {what} is being carried out. I will tell you here when it is done.
    zh: 您的申请（{what}）正在办理，完成后会在这里告知。
  unknown:
    en: I do not know yet whether your request for {what} went through. I am finding out and will tell you here; please do not ask for it again.
    zh: 暂时无法确定您的申请（{what}）是否已办理成功。我正在核实，会在这里告知，请勿重复申请。
  needs_person:
    en: I cannot tell whether your request for {what} went through, so somebody has to check. Please do not ask for it again.
    zh: 无法确定您的申请（{what}）是否已办理成功，需要人工核实，请勿重复申请。
  turned_down:
    en: "Sorry, I could not carry out {what}: the system that handles it turned it down. You can ask for a person."
    zh: 抱歉，相关系统拒绝了这项操作，未能办理：{what}。您可以要求转人工。
  done: {en: "**Done:** {what}.", zh: "**已办理**：{what}。"}
  refused: {en: "Sorry, I cannot arrange {what}.", zh: "抱歉，无法办理：{what}。"}
  declined: {en: "Understood. I have not gone ahead with {what}.", zh: "好的，未办理：{what}。"}
  rejected:
    en: Sorry, a supervisor rejected your request for {what}. Nothing has been changed.
    zh: 抱歉，您的申请（{what}）未通过主管审批，没有做任何更改。
  withdrawn: {en: "Your request for {what} is withdrawn.", zh: "您的申请（{what}）已撤回。"}
  expired:
    en: Your request for {what} has expired, and nothing has been changed. You can ask again.
    zh: 您的申请（{what}）已过期，没有做任何更改，您可以重新申请。
  failed:
    en: "Sorry, I could not carry out {what}: something went wrong on our side. Nothing has been changed."
    zh: 抱歉，我们这边出了点问题，未能办理：{what}。没有做任何更改。
  already_open: {en: You have already asked for this., zh: 这项申请您之前已经提交过。}
  not_shown: {en: "Before I act on that, please check the details.", zh: 办理之前，请核对一下。}
  which_to_withdraw: {en: "Which request should I withdraw?", zh: 请问要撤回哪一项申请？}
  withdraw_none: {en: Withdraw nothing, zh: 都不撤回}
  name_to_withdraw:
    en: That request has already ended. To withdraw another, please ask again with its order number.
    zh: 该申请已经结束。如需撤回其他申请，请带上订单号再说一次。
  nothing_to_withdraw: {en: You have no open request to withdraw., zh: 您目前没有可以撤回的申请。}
  nothing_to_confirm:
    en: Nothing is waiting for your confirmation. Is there anything else I can do?
    zh: 目前没有需要您确认的事项。还有什么可以帮您？

receipt:
  received: {en: We have received your return., zh: 我们已收到您退回的商品。}
  received_in_part:
    en: Only part of your return has reached us, so this is for that part. If you have sent the rest, please ask for a person.
    zh: 我们只收到了部分退回商品，因此只办理这一部分。如果其余商品已寄出，请要求转人工。
  not_as_described:
    en: We have checked your return, and did not find the goods as described.
    zh: 我们已核查您的退货，未见到与申请时描述相符的商品。
  waived: {en: You do not need to send the goods back., zh: 商品无需寄回。}

# Why a conversation has come to them.
for_staff:
  needs_person: {en: "Look up whether this was made: {what}.", zh: "请核实是否已办理：{what}。"}
  not_possible: {en: "The customer has not been told why this was not possible: {what}.", zh: "尚未向顾客说明无法办理的原因：{what}。"}
  not_accepted: {en: "The shop holds the customer's goods, and this was not carried out: {what}.", zh: "商品已退回店铺，但未办理：{what}。"}

# Phrases, between bars, that can mean nothing else. A message is a plain answer only if it is made of them.
consent:
  "yes":
    en: yes|yep|yeah|yup|sure|absolutely|of course|confirm|confirmed|i confirm|i agree|go ahead|proceed|do it|please do|correct|that's right|that's correct
    zh: 是|是的|对|对的|要的|没错|确认|确定|同意|办吧|办理吧
  # A yes only on its own, since it may merely acknowledge.
  ok: {en: ok|okay|alright|sounds good|👍, zh: 好|好的|行|可以|可以的|没问题|嗯}
  "no":
    en: no|nope|nah|not now|never mind|forget it|don't|do not|don't do it|cancel|decline
    zh: 不|不了|不用|不用了|不要|不要了|不是|不对|不行|不好|不可以|先不|算了|取消|否
  all: {en: all|to all|both|to both, zh: 全部|都|两个都}
  courtesy: {en: please|and|it|that|the|with|order, zh: 请|帮我|麻烦|尽快|订单|吧|啊|麻烦了}
  thanks: {en: thanks|thank you|thank you very much, zh: 谢谢|多谢}
  first: {en: first|first one, zh: 第一个|第一项}
  second: {en: second|second one, zh: 第二个|第二项}
  third: {en: third|third one, zh: 第三个|第三项}

money:
  original: {en: your original payment, zh: 原支付方式}
  back_needs_confirmation: {en: "{amount} will go back to {method}.", zh: "{amount} 将退回{method}。"}
  back_awaiting_approval:
    en: If it is approved, {amount} will go back to {method}.
    zh: 如获批准，{amount} 将退回{method}。
  back_done: {en: "{amount} has been sent back to {method}.", zh: "{amount} 已退回{method}。"}
  due_needs_confirmation: {en: "{amount} will be charged to {method}.", zh: "需通过{method}补差价 {amount}。"}
  due_awaiting_approval:
    en: If it is approved, {amount} will be charged to {method}.
    zh: 如获批准，需通过{method}补差价 {amount}。
  due_done: {en: "{amount} has been charged to {method}.", zh: "已通过{method}补差价 {amount}。"}

tool:
  confirm_action: {en: confirm the request, zh: 确认申请}
  decline_action: {en: drop the request, zh: 放弃申请}
  drop_action: {en: drop the offer, zh: 取消方案}
  withdraw_action: {en: withdraw the request, zh: 撤回申请}
  show_action: {en: look up the request, zh: 查询申请}

source:
  actions: {en: the record of requests, zh: 申请记录}
