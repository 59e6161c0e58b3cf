priority: 25
cautious: true
advice: true
rules:
  - '\b(bundles?|gear|accessor(y|ies)|ecosystem|add-ons|package deal)\b|\b(smart[- ]?home|sports?|fitness|running|workout|starter|travel|office) (kit|set-?up|combo)\b'
  - '\b(kit|combo|equipment|set-?up)\b.*\b(for|around|with|on) (it\b|(my |the |an? )?<(product|category))'
  - '\b(go(es)?( well)?|pairs? well|match(es)?) with (it\b|that\b|the \w+ one\b|(my |the |an? )?<)|\b(what|which|something|anything)\b.*\b(pairs?|works?|use) with (it\b|that\b|(my |the |an? )?<)'
  - '\b(a|sports?|fitness|home|matching) set\b(?! of)|\b(devices|stuff|things|gadgets|something)\b.*\bfor (it\b|my <)'
  - '\bwhat (else )?(can|could|should) i add\b'
  - '搭配|装备|配套|配[点些个一]|怎么配(?!对|送)|配什么|能配(?!对|送)|(运动|健身|跑步|家居)的?(设备|产品|用品)'
  - '(推荐|[想要]|有什么|有啥|有没有|<product>|<money>).*(套装|套餐|组合|配件|一套|周边|生态)'
  - '<category>( and | ?[和跟与加、+] ?)(an? |一[台个])?<category>.*(<money>|together|total)|<money>.*<category>( and | ?[和跟与加、+] ?)(an? )?<category>'
  - '^(我?想?[要买]+)?(一[台个])?<category>([和跟与加、+](一[台个])?<category>){2,}$'
slots:
  base_product:
    description: the product to build on
    mentions: [owned_product, product]
    or_else: [owned_category]
    unless: devices
    ask:
      en: Which product should I build the bundle around?
      zh: 请问您想围绕哪款商品来搭配？
  devices:
    description: the kinds of device wanted, if they list them
    type: list
    mentions: listed_category
  budget: {description: the most to spend, type: number, mentions: money}
  currency: {description: the budget's code if not the shop's, mentions: [currency, dollar]}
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
      devices: $slots.devices
      budget: $slots.budget
      currency: $slots.currency
      preferences: $slots.preferences
      owned: $slots.owned
      buy_base: $slots.buy_base
examples:
  - what goes nicely alongside <product>
  - build me a smart home around <product>
  - put together a few devices that work together
  - extras for my <category>
  - kit me out around my <product>
  - a matching group of gadgets for <money>
  - what else would complete my setup
  - bundel for <product>
  - companion devices for <product>
  - 围绕<product>帮我凑一套
  - 全屋智能怎么弄
  - 有哪些设备能跟它联动
  - 给我的<category>添点周边
  - 几样一起买怎么搭
  - 来个智能家居方案
  - 跟<product>一起用的还有啥
