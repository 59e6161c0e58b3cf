priority: 50
rules:
  - '\b(refund(ed|ing)?|reimburse\w*|money back|back my money|return(ing)?|(send|sending|give|take|ship)( \S+){0,4} back)\b|\b(get|request|claim|demand|want|need|obtain|receive)\w*\b.{0,15}\b(compensation|restitution|rebate|refunds)'
  - '退[款货钱掉]|退(给?我)?个?(<money>|.{1,3}[块元]|一半|差价)|退[了回]|[想要]退(?![出休役学烧])|申请退|退一下|[我给]退|(?<![闪后撤减衰辞])退$|退吧|(能|可以)退[吗么]'
unless:
  - '\b(tax|flight|ticket|library)\b|\breturn (to|of|on)\b|\b(in|annual) return\b|\btake me back\b|退了换'
  - '\b(i|we)(''ve| have| had| already| just)* (returned|requested|applied|asked|sent)\b|(已经?|刚刚?|昨天|之前)(申请了?)?退|申请[了的]退|退[货款].{0,3}已经|^(?!.*[帮把给请要想能吧烦]).*退[货款]了$|退[出婚休役学烧群税]'
slots:
  order_id:
    description: the order number
    mentions: order
    each: true
    ask:
      en: Which order is it? Please give me its number.
      zh: 请问是哪个订单？请告诉我订单号。
  skus:
    description: only these items, one entry a unit
    type: list
    mentions: [product, category]
  reason: {description: in the customer's words, quotes: true}
steps:
  - id: refund
    tool: apply_refund
    args: {order_id: $slots.order_id, skus: $slots.skus, reason: $slots.reason}
examples:
  - I'd like to be paid back for <order>
  - give me back what I paid
  - this is going back to you
  - take it back and repay me
  - I want a refnud
  - refudn <order> please
  - start a retrun for me
  - help me get reimbursed
  - I demand my cash back
  - how can I be repaid for this purchase
  - please arrange a return pickup
  - credit the amount back to my card
  - I'm unhappy with it and want to send it back
  - open a return for the blender
  - put in a refund claim
  - I am requesting compensation for this purchase
  - steps for getting my money returned
  - I need assistance to obtain a reimbursment
  - take this product back
  - reverse the charge for this item
  - pay me back
  - I wish to hand this item back
  - can you give the money back
  - initiate the return process
  - 这东西我不要了给我退
  - 把钱还给我
  - 麻烦办理退货手续
  - 质量太差我要退
  - 怎么申请退
  - 给我办个退款
  - 不合适想寄回去退钱
  - 帮忙提交退货申请
  - 买重复了退一件
  - 请安排上门取件退货
  - 我要求全额退还货款
  - 东西不满意怎么退
  - 退货在哪里操作
  - 这单给我退了
  - 不想留了寄回给你们
  - 我得把它退回去
  - 请把货款返还给我
  - 申请售后退掉它
  - 多买的那件退给你们
  - 退了吧不要了
