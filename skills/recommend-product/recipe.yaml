priority: 20
cautious: true
advice: true
rules:
  - '\b(recommend\w*|suggest\w*)\b.*(<category>|<money>|\b(new one|replacement|another|products?|models?|something|one|for me)\b)|\b(what|which) (do |would |can )?you (recommend|suggest)$'
  - '\b(best|good|cheapest|which|looking for|shopping for|find me|show me|need an?|want an?|(to|should i) (buy|get))\b( (?!my\b|to\b)\S+){0,4} <category>|\b(which|what)( \w+)? (products?|models?|brands?)\b.*\b(best|good|suit\w*|should|help\w*|right)\b'
  - '\b(find|show|pick)( me)? (a new one|a replacement|another)\b|<category>.*<(money|floor)>|<(money|floor)>.*<category>'
  - '\bdo you (have|sell|stock|carry) (any |an? )?<category>|\bwhat <category> do you (have|sell|stock|carry)|(?<![我没])[有卖]<category>[吗么]'
  - '推荐.*(<category>|<money>|[款台]|新的|产品|商品)|<category>.*推荐|最(便宜|好)的<category>|(?<!我)买一?[个台部款副只].*<category>|(想|要|打算|准备)(买|入手|换个|换台).*<category>|想买一?[个台款]'
  - '哪[个款种]<category>|<category>哪[个款种]|(有什么|有啥|有没有|买什么|买啥).*<category>|(挑|选|找)一?[个款台].*(<category>|新的)|(什么|哪个|啥)(牌子|品牌).*好|什么<category>.*好|^哪一?款(比较|最)好'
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
  currency: {description: the budget's code if not the shop's, mentions: [currency, dollar]}
  preferences: {description: the customer's needs, type: list, mentions: need}
  without: {description: products that they have turned down, type: list, mentions: unwanted_product}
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
      without: $slots.without
examples:
  - what should I buy for my dad
  - I want to buy some vitamins
  - I need a set of weights
  - which powder is best for a beginner
  - suggest a pillow
  - help me pick something for running
  - I'm after a decent <category>
  - any suggestions for a beginner
  - what would suit a small flat
  - I need something under <money>
  - which one is right for me
  - what's your best seller
  - reccomend me a good one
  - sugest a product for daily use
  - I want to buy a gift for a teenager
  - what do you have for back pain
  - looking for something to help me get fit
  - I'd like to buy a treadmill
  - which supplement should I take to build muscle
  - advise me on what to purchase
  - show me some options in my budget
  - I am shopping for a new mattress
  - I need equipment for training at home
  - guide me to the right product
  - which type is good for someone my age
  - suggest me something for stamina
  - anything cheaper
  - what's good for a first time buyer
  - 给老人用买哪种合适
  - 帮我挑个性价比高的
  - 有什么适合学生的
  - 预算<money>买什么好
  - 想入手一台洗衣机
  - 你们家卖得最好的是哪款
  - 送女朋友选什么礼物
  - 家用的给推荐个
  - 有没有便宜点的型号
  - 哪个品牌的电饭锅靠谱
  - 求推荐耐用的充电宝
  - 小户型适合什么空调
  - 新手用哪一款
  - 给我介绍几款热销的
  - 有合适的商品推荐吗
  - 打游戏用什么<category>
  - <money>左右的有啥好的
  - 想要个轻便点的
  - 什么样的剃须刀好用
  - 有类似的款吗
  - 麻烦帮我推荐一下
