wish:
  none: {en: This is not a purchase., zh: 这不是购物需求。}
  unsettled: {en: The shopper must be asked before a search., zh: 搜索前需要先向顾客确认。}
  whole: {en: "Looking for: {what}; ", zh: "为您查找：{what}；"}
  product_and: {en: "{product} ({words})", zh: "{product}（{words}）"}
  joint: {en: "; ", zh: ；}
  stop: {en: ., zh: 。}
  to: {en: "delivered to {place}", zh: "寄往{place}"}
  budget: {en: "at most {most} {basis}", zh: "{basis}不超过 {most}"}
  floor: {en: "at least {least} {basis}", zh: "{basis}不低于 {least}"}
  landed: {en: landed, zh: 到手价}
  before: {en: before shipping and duty, zh: 不含运费和关税的价格}
  rating: {en: "rated {rating} or more", zh: "评分不低于 {rating}"}
  require: {en: "must be {words}", zh: "必须是{words}"}
  exclude: {en: "leaving out {words}", zh: "排除{words}"}
  too_long: {en: 'That is a lot to take in. Could you say in a few sentences what you want?', zh: 内容有点长，能用几句话说说想买什么吗？}
  unknown_currency:
    en: "I have no exchange rate for {currency}. Could you ask again with your budget in US dollars?"
    zh: 我没有 {currency} 的汇率，能用美元的预算再问一次吗？

doubt:
  product:
    en: I am not sure what you want to buy. Choose below, or name the product in a word or two.
    zh: 我不确定您想买什么。请在下面选择，或直接说出商品名称。
  trait: {en: "I am not sure what you meant about {what}.", zh: "我不确定您对“{what}”的要求。"}
  bound: {en: "Is {what} the most or the least that you want to spend?", zh: "{what} 是价格的上限还是下限？"}
  currency: {en: "Which currency do you mean?", zh: 您说的是哪种货币？}
  unread:
    en: "I cannot check listings for “{what}”. Say it another way, or choose below."
    zh: 我无法按“{what}”核对商品。请换个说法，或在下面选择。

choice:
  most: {en: "At most {what}", zh: "不超过 {what}"}
  least: {en: "At least {what}", zh: "不低于 {what}"}
  currency: {en: "In {what}", zh: "按 {what} 计"}
  any: {en: "Any kind of {what}", zh: "任何{what}都可以"}
  product: {en: "Search for: {what}", zh: "查找{what}"}
  want: {en: "Only with “{what}”", zh: "只要“{what}”"}
  avoid: {en: "Leave out “{what}”", zh: "排除“{what}”"}
  drop: {en: "Never mind “{what}”", zh: "不考虑“{what}”这一条"}
  closest: {en: "Show the closest, which may be something else", zh: 看看最接近的（可能不是我要的）}

stage:
  found: {en: "Found on {platform}: {count}.", zh: "在 {platform} 找到 {count} 件。"}
  found_more: {en: "Found on {platform}: {count}, and there are more.", zh: "在 {platform} 找到 {count} 件，还有更多。"}
  compared: {en: "Compared in US dollars: {count}.", zh: "已按美元比较 {count} 件。"}
  picked: {en: "Chosen: {count}.", zh: "选出 {count} 件。"}
  landed:
    en: "Shipping and duty to {place} are estimates for one item of typical weight."
    zh: 寄往{place}的运费和税费按单件常见重量估算，仅供参考。
  landed_roughly:
    en: "I have no table for {place}, so shipping and duty are only rough estimates."
    zh: 我没有寄往{place}的费率表，运费和税费只是粗略估算。
  no_tariff:
    en: "I have no tariff for {place}, so these prices are before shipping and duty."
    zh: 我没有寄往{place}的费率，以上价格不含运费和关税。
  sample: {en: The tariffs are made-up samples., zh: 费率为虚构的示例值。}
  no_platform:
    en: "I have no listings from {platform}. I can search: {known}."
    zh: 我没有 {platform} 的商品数据，可以搜索：{known}。
  no_input: {en: There was no short list to write up., zh: 没有可以整理的清单。}

column:
  item: {en: Item, zh: 商品}
  platform: {en: Platform, zh: 平台}
  price: {en: Price, zh: 标价}
  usd: {en: In USD, zh: 折合美元}
  landed: {en: Landed (estimate), zh: 到手价（估算）}

reason:
  states: {en: "matches {words}", zh: "符合{words}"}
  since: {en: "{what} (being {ground})", zh: "{what}（{ground}）"}
  material: {en: "lists {words}", zh: "标注材质为{words}"}
  cheapest: {en: the lowest price here, zh: 本清单中价格最低}
  rating: {en: "rated {rating} out of 5", zh: "评分 {rating}/5"}
  sold: {en: "{count} sold", zh: "已售 {count}"}
  budget: {en: within your budget, zh: 在预算内}
  budget_before: {en: within your budget before shipping and duty, zh: 不含运费和关税时在预算内}
  matches: {en: it is the kind of thing that you asked for, zh: 属于您要找的品类}

flag:
  no_price: {en: no price is listed, zh: 没有标价}
  unknown_currency: {en: no exchange rate for its currency, zh: 没有该币种的汇率}
  no_rating: {en: no rating, zh: 暂无评分}
  missing: {en: "I cannot confirm “{words}”", zh: "无法确认符合“{words}”"}
  unverified:
    en: "the listing says too little for me to rule out {words}"
    zh: 商品信息不足，无法确认已排除{words}

rejected:
  budget: {en: those outside your budget, zh: 不在预算内的}
  unpriced: {en: those whose price I cannot check, zh: 无法核对价格的}
  unlike: {en: those that are something else, zh: 不是您要的}
  excluded: {en: those that you had excluded, zh: 您已排除的}
  required: {en: those without what you require, zh: 不满足必须条件的}
  rating: {en: those without the rating, zh: 评分不达标的}

summary:
  landed:
    en: "About **{total}** landed: item {item}, shipping {shipping}, duty and tax {duty}."
    zh: 到手约 **{total}**：商品 {item}，运费 {shipping}，税费 {duty}。
  before: {en: "**{total}** before shipping and duty.", zh: "**{total}**，不含运费和关税。"}
  listed: {en: "Listed at {price}.", zh: "标价 {price}。"}
  unsure:
    en: "Some listings come close, but I cannot be sure of them. Choose below, or say it another way."
    zh: 有些商品比较接近，但我无法确定。请在下面选择，或换个说法。
  name_it:
    en: "I do not recognise a product in that, and found nothing by those words on {platforms}. Try naming it in a word or two."
    zh: 我没有认出这是什么商品，按这些词在 {platforms} 上也没有找到。请直接说出商品名称，或换个叫法。
  variant: {en: "Variant: {variant}.", zh: "款式：{variant}。"}
  ignored: {en: "I did not take into account: {words}.", zh: "以下内容未纳入考虑：{words}。"}
  no_rate:
    en: "I have no exchange rate for {currencies}, so any listing priced that way is left out."
    zh: "没有 {currencies} 的汇率，如有以此计价的商品，均未列入。"
  unpriced: {en: "Listed at {price}. I cannot convert that.", zh: "标价 {price}，无法换算。"}
  closest: {en: "These come closest, and may not be what you asked for.", zh: 以下是最接近的，不一定是您要的。}
  why: {en: "Why: {reasons}.", zh: "理由：{reasons}。"}
  caution: {en: "Note: {cautions}.", zh: "注意：{cautions}。"}
  nothing: {en: "I found nothing that fits on {platforms}.", zh: "在 {platforms} 上没有找到符合条件的商品。"}
  rejected: {en: "I passed over {causes}.", zh: "已略过：{causes}。"}
  try_again:
    en: Try a higher budget, fewer conditions or another name for it.
    zh: 可以提高预算、减少条件或换个名称再试。
  no_listings: {en: There are no listings to search., zh: 目前没有可搜索的商品数据。}
  failed: {en: "The search of {platforms} failed, so nothing from there is included.", zh: "{platforms} 搜索失败，结果中不含其商品。"}
  unsearched:
    en: "I did not search {platforms}: I search up to six marketplaces whose listings I have."
    zh: 没有搜索 {platforms}：每次最多搜索六个已有商品数据的平台。
  by_letter:
    en: "I could rule out {words} only where a title or brand has that very word."
    zh: 对于{words}，我只能按标题和品牌中的原词排除，无法完全核实。
