product:
  name: {en: Product, zh: 商品}
  variant: {en: Variant, zh: 规格}
  point: {en: "{spec} ({value})", zh: "{spec}（{value}）"}
  from: {en: "Prices start at {price}.", zh: "售价 {price} 起。"}
  at_least: {en: "from {price}", zh: "{price} 起"}
  described: {en: "From its description: “{text}”", zh: "商品描述：“{text}”"}
  unknown: {en: "I cannot find “{name}” in our catalogue.", zh: "商品目录中没有找到“{name}”。"}
  which: {en: "Which do you mean by “{name}”?", zh: "您说的“{name}”是指哪一款？"}
  which_of_many:
    en: "We have {n} products that “{name}” could mean. If it is none of these, please give me its full name."
    zh: 有 {n} 款商品与“{name}”相符。如果不在以下几款中，请告诉我完整的商品名称。
  budget_currency:
    en: Our prices are in {currency}. What is your budget in {currency}?
    zh: 本店以 {currency} 标价，请问您的预算是多少 {currency}？

search:
  product: {en: "**{name}**: {m} of {n} variants in stock.", zh: "**{name}**：共 {n} 个规格，{m} 个有货。"}
  more_variants:
    en: And {n} more variants. Tell me which options you want, and I will narrow them down.
    zh: 另有 {n} 个规格，告诉我您的要求，我来帮您筛选。
  more_products: {en: "And {n} more products.", zh: "另有 {n} 款商品。"}
  none_fits:
    en: We sell “{name}”, but no variant has the options, price and stock that you ask for.
    zh: 本店有售“{name}”，但没有规格、价格和库存都符合要求的款式。
  kinds: {en: "We sell: {kinds}.", zh: "本店在售：{kinds}。"}
  nothing: {en: I found nothing on sale., zh: 没有找到在售的商品。}

stock:
  not_made: {en: "I cannot find {name}. This is what we list:", zh: "没有找到{name}，现有规格如下："}
  in: {en: "{name}: in stock.", zh: "{name}有货。"}
  out: {en: "{name}: out of stock.", zh: "{name}暂时缺货。"}
  unknown: {en: "We list {name}, but I cannot see whether any is left.", zh: "本店有售{name}，但我查不到库存情况。"}

compare:
  title: {en: "**{a} vs {b}**", zh: "**{a} 对比 {b}**"}
  only_one:
    en: I cannot find “{unknown}” in our catalogue, so here is {name} alone.
    zh: 商品目录中没有找到“{unknown}”，下面是 {name}的参数。
  neither:
    en: I cannot find “{a}” or “{b}” in our catalogue.
    zh: 商品目录中没有找到“{a}”和“{b}”。
  same:
    en: Both of those are the {name}. What should I compare it with?
    zh: 这两个都是 {name}，您想和哪款对比？
  pick: {en: "For {use}, my pick is **{name}**.", zh: "考虑到{use}，推荐 **{name}**。"}
  pick_because:
    en: For {use}, my pick is **{name}**, which leads on {reasons}.
    zh: 考虑到{use}，推荐 **{name}**，优势在于{reasons}。
  rated: {en: "rating ({rating})", zh: "评分（{rating}）"}
  strengths: {en: "Strengths of {name}: {points}.", zh: "{name}的优势：{points}。"}

recommend:
  title: {en: "From our {kind} range, I recommend **{name}**.", zh: "{kind}首选 **{name}**。"}
  priced: {en: "From our {kind} range {prices}, I recommend **{name}**.", zh: "{prices}的{kind}，首选 **{name}**。"}
  within: {en: "within {high}", zh: "{high} 以内"}
  around: {en: "around {high}", zh: "{high} 左右"}
  from: {en: "from {low}", zh: "{low} 以上"}
  between: {en: "between {low} and {high}", zh: "{low} 到 {high} 之间"}
  why: {en: Highlights, zh: 亮点}
  none: {en: "We have nothing in stock under “{kind}”.", zh: "“{kind}”类目前没有在售的商品。"}
  no_others:
    en: I have no others in stock that fit. Would another budget or kind of product do?
    zh: 没有其他符合要求的现货了。要不要换个预算或品类？
  nothing_dearer: {en: "We have no {kind} in stock {prices}.", zh: "{prices}没有在售的{kind}。"}
  nothing_fits:
    en: We have no {kind} in stock {prices}. The cheapest is {name}, at {price}.
    zh: "{prices}没有在售的{kind}，最便宜的是 {name}，售价 {price}。"

bundle:
  title: {en: "**{kit} bundle: {price}**", zh: "**{kit}套装：{price}**"}
  plain_title: {en: "**Bundle: {price}**", zh: "**套装：{price}**"}
  prices:
    en: List price {list_price}, bundle price {bundle_price}, saving {saving}.
    zh: 原价 {list_price}，套装价 {bundle_price}，立省 {saving}。
  no_saving:
    en: "List price {list_price}, bundle price {bundle_price}: no saving applies to this set."
    zh: 原价 {list_price}，套装价 {bundle_price}，此组合没有额外优惠。
  fits: {en: "It fits your budget of {budget}.", zh: "在您 {budget} 的预算内。"}
  good_for: {en: "Good for {use}.", zh: "适合{use}。"}
  base_stated: {en: "I left out the {base}, which you already have.", zh: "您已有 {base}，因此未计入。"}
  base_ordered: {en: "I left out the {base}, which you bought from us.", zh: "您在本店买过 {base}，因此未计入。"}
  base_assumed: {en: "I took it that you already have the {base}, and left it out.", zh: "我按您已有 {base} 来搭配，未将其计入。"}
  ordered_before:
    en: You have ordered {items} from us before; tell me what you already have and I will leave it out.
    zh: 您之前订购过 {items}，如已拥有请告诉我，我会从搭配中去掉。
  none:
    en: I found nothing in stock to bundle with the {base}.
    zh: 没有找到可与 {base}搭配的在售商品。
  too_dear:
    en: No bundle for the {base} fits {budget}. The cheapest is {items}, at {price}.
    zh: "{budget} 以内没有适合 {base}的搭配，最便宜的是 {items}，共 {price}。"
