whole_message: true
by_default: true
priority: 10
rules:
  - '\b(buy|find|want|need|looking|recommend|suggest|show|get me|budget|under|below|cheap\w*|prefer|no|without)\b|[$€£¥\d]'
  - '[买找要]|推荐|预算|以内|便宜|喜欢'
slots:
  choice: {description: only for a choice that code has offered}
steps:
  - {id: wish, tool: shopping_planner, args: {choice: $slots.choice}}
  - id: search
    tool: item_search
    for_each: $wish.platforms
    when: {ref: $wish.is_purchase, equals: true}
    args:
      platform: $item
      query: $wish.query
      names: $wish.names
      limit: 40
      price_usd_max: $wish.price_usd_max
      price_usd_min: $wish.price_usd_min
      min_rating: $wish.min_rating
      brand_exclude: $wish.brand_exclude
      exclude: $wish.exclude
      require: $wish.require
      prefer: $wish.prefer
  - {id: compare, tool: price_compare, depends_on: [search]}
  - {id: ship, tool: shipping_calc, depends_on: [compare]}
  - {id: pick, tool: item_picker, depends_on: [ship]}
  - {id: summary, tool: shopping_summary, depends_on: [pick]}
  - {id: web, tool: web_search, args: {query: $wish.query}, when: {ref: $compare.count, equals: 0}}
  - {id: chat, tool: chat_fallback, when: {ref: $wish.is_purchase, equals: false}}
examples:
  - a warm wool scarf for my mother
  - waterproof hiking boots
  - any good wireless earphones
  - something for the kitchen
  - ceramic mug
  - in black please
  - what about a smaller one
  - 一条夏天穿的连衣裙
  - 防水的双肩包
  - 有没有好用的保温杯
  - 猫玩具
  - 换成黑色的
