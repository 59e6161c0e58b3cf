priority: 25
advice: true
rules:
  - '\b(bundles?|kit|combo|gear|accessor(y|ies)|equipment|set-?up|ecosystem|add-ons|package deal)\b'
  - '\b(go(es)?( well)?|pairs?( well)?|match(es)?|works?|use) with (it\b|that\b|(my |the |an? )?<)'
  - '\b(a|sports?|fitness|home|matching) set\b|\b(devices|stuff|things|gadgets|something)\b.*\bfor (it\b|my <)'
  - '\bwhat (else )?(can|could|should) i add\b'
  - '搭配|套装|套餐|组合|装备|配件|配套|一套|配[点些个一]|周边|怎么配|配什么|能配|生态|(运动|健身|跑步|家居)的?(设备|产品|用品)'
slots:
  base_product:
    description: the product to build on
    mentions: [owned_product, product]
    or_else: [owned_category]
    ask:
      en: Which product should I build the bundle around?
      zh: 请问您想围绕哪款商品来搭配？
  budget: {description: the most to spend, type: number, mentions: money}
  currency: {description: the budget's code if not the shop's, mentions: currency}
  preferences: {description: the intended use, type: list, mentions: need}
  owned:
    description: what the customer already has
    type: list
    mentions: [owned_product, owned_category]
  buy_base:
    description: true if they say they lack that product
    type: flag
    cues: '(n''t|\bnot) (yet )?(have|own|got) (an? |the )?<product>|(?<!有)没有?买? ?<product>'
steps:
  - id: bundle
    tool: recommend_bundle
    args:
      base_product: $slots.base_product
      budget: $slots.budget
      currency: $slots.currency
      preferences: $slots.preferences
      owned: $slots.owned
      buy_base: $slots.buy_base
