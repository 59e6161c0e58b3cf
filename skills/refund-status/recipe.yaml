priority: 60
rules:
  - '\b(where|status|progress|track\w*|check\w*|news|updates?|waiting|awaiting|when will|when do|how long|yet to|still no|expect\w*)\b.*\b(refunds?|reimbursement|money)\b'
  - '\b(refunds?|reimbursement|money)\b.*\b(status|progress|yet|arrive\w*|approved|processed|pending|missing|show\w* up|(come|came|gone|go|went) through|issued)\b'
  - '\b(ha(s|ve)|was|were|did)\b.*\b(been refunded|refunded yet)\b|^(was|is|has|did)\b.*\brefunded\b'
  - '(n''t|\bnot|\bnever) (yet )?(received?|got(ten)?|seen?|had)\b.*\b(refund|money)\b'
  - '(退款|退的钱|退货款|钱).*(到账|到帐|进度|状态|到哪|情况|怎么样|没到|没收到|多久|时候|哪里|哪了|通过|成功|了[吗没])'
  - '(查|没收到|没有收到).*退款|退了[吗没]|还[没不]退|(多久|时候).*(退款|退钱|到账)'
slots:
  order_id: {description: the order number, mentions: order, each: true}
steps:
  - id: refunds
    tool: query_refunds
    args: {order_id: $slots.order_id}
