priority: 60
cautious: true
claims: return
rules:
  - '<return>'
  - '\b(where|status|progress|track\w*|check\w*|news|updates?|waiting\w*|awaiting|when will|when do|how long|yet to|still no|expect\w*|anything new|wrong with|happened to)\b.*\b(refunds?|reimbursements?|my money|compensations?|restitutions?|rebates?)\b'
  - '\b(refunds?|reimbursement|my money)\b.*\b(status|progress|yet|arrive\w*|approved|processed|pending|missing|show\w*|appear\w*|(come|came|gone|go|went) through|issued|statement)\b'
  - '\b(ha(s|ve)|was|were|did)\b.*\b(been refunded|refunded yet)\b|^(was|is|has|did)\b.*\brefunded\b|\b(supposed to|promised)\b.*\brefund|\bi(''ve| have| had| already)* (requested|applied for|asked for) (a|my|the) refund'
  - '(n''?t|\bnot|\bnever) (yet |been )?(rec[ei]+ved?|got(ten)?|see(n|ing)?|had|find)\b.*\b(refund|money)\b|^(what about|how about) (the|my) refund$|^(the|my) refund$'
  - '\b(refunds?|reimbursement)( (is|was|has|have|did|still))*( not|n''?t| never)\b|\bmy (refund|reimbursement|rebate)\b|\b(was|were|they|he|she|seller|merchant|been)( \w+)? refunded\b|\b(asked|contacted)\b.*\bfor (a|my|the) refund'
  - '(退款|退的钱|退货款|(?<![少价赚])钱).*(到账|到帐|进度|状态|到哪|情况|怎么样|没到|没有?收到|多久|几天|时候|哪里|哪了|通过|成功|审核|了[吗没])|^那?(我的)?退款呢$'
  - '(查|没收到|没有收到).*退款|退了[吗没]|还[没不]有?(给我)?退|[没未]到[账帐]|钱.{0,3}没退|退货.*(审核|进度)|申请了退款|已经申请退款|(多久|时候|几天|多长时间).*(退款|退钱|到账|到帐|退回|退给|退到)'
unless:
  - '\b(pol[ic]+(y|ies)|in (what|which) (cases?|situations?)|tax|guarantee)\b|政策|\bhow long (do|does) ((a )?refunds? (usually |normally )?take|it take (for|to get) a refund)'
  - '\b(want|need|like|demand|give me|process|issue|start|request|claim) (a|my|the) (\w+ )?refund\b(?! status)|\byou to refund\b|\b(how|where) (to|(do|can) i) (get|request|claim|ask|obtain)\b(?!.*\b(status|update))|\b(cancel|withdraw|stop)\b'
  - '^(?!.*(<order>|我)).*(一般|通常)'
slots:
  order_id: {description: the order number, mentions: order, each: true}
  return_no: {description: a return's number, mentions: return, each: true}
steps:
  - id: refunds
    tool: query_refunds
    args: {order_id: $slots.order_id, return_no: $slots.return_no}
examples:
  - how are things going with my refund
  - is <return> coming along
  - has the money come back yet
  - any word on my repayment
  - my refnud hasn't landed
  - I sent it back last week and have not been paid
  - when does the credit reach my card
  - the returned amount is missing from my balance
  - how is my return coming along
  - track my reimbursment
  - is there progress on the rebate you owe me
  - nothing has been credited to my account
  - the seller says it was refunded but my bank shows nothing
  - I returned the goods so where is the cash
  - was my return approved
  - current state of my restitution
  - I should have had <money> back by now
  - why is the repayment taking so long
  - you still owe me <money> for the return
  - when do I get paid back
  - refund stauts
  - have you received <return>
  - what is happening with <return>
  - 退货单<return>到了吗
  - 钱怎么还没回来
  - 退的款去哪儿了
  - 货寄回去了钱还没给我
  - 银行卡里没见到退回的钱
  - 退款审核到哪一步了
  - 售后单处理完了吗
  - 款项几时返还
  - 显示已退但是余额没变
  - 退货你们收到了钱呢
  - 我申请的退款批了没
  - 等退款等了一个星期
  - 帮我催一下退款
  - 订单取消后钱没回来
  - 白条额度怎么还没恢复
  - 退款一直在处理中
  - 返款还要等多久
  - 那笔钱打回来没有
