priority: 20
advice: true
rules:
  - '\b(recommend\w*|suggest\w*)\b'
  - '\b(best|good|cheapest|which|looking for|shopping for|find me|show me|need an?|want an?|(to|should i) (buy|get))\b.*<category>'
  - '\b(find|show|get|pick)( me)? (a new one|a replacement|another)\b|<category>.*<(money|floor)>|<(money|floor)>.*<category>'
  - '推荐|买一?[个台部款副只].*<category>|最(便宜|好)的<category>|(想|要|打算|准备)(买|入手|换个|换台).*<category>|哪[个款]<category>|<category>哪[个款]|(有什么|有啥|有没有).*<category>|(挑|选|找)一?[个款台].*(<category>|新的)'
slots:
  category:
    description: such as phone or vacuum
    mentions: category
    each: true
    ask:
      en: What kind of product are you looking for?
      zh: 请问您想买哪一类商品？
  budget: {description: the most to spend, type: number, mentions: money}
  at_least: {description: the least to spend, type: number, mentions: floor}
  roughly: {description: true for "around", type: flag, mentions: roughly}
  currency: {description: the budget's code if not the shop's, mentions: currency}
  preferences: {description: the customer's needs, type: list, mentions: need}
gives: {product: pick}
steps:
  - id: recommend
    tool: recommend_product
    args:
      category: $slots.category
      budget: $slots.budget
      at_least: $slots.at_least
      roughly: $slots.roughly
      currency: $slots.currency
      preferences: $slots.preferences
