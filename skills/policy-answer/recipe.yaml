priority: 58
cites: true
advice: true
rules:
  - '\b(policy|policies|trade[- ]in|promotions?|coupons?)\b'
  - '政策|规则|以旧换新|优惠券|叠加'
slots:
  query: {description: the question, quotes: true}
steps:
  - id: search
    tool: search_knowledge
    args: {query: $slots.query}
