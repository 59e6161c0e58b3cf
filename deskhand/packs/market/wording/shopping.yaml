wish:
  none: {en: This is not a purchase., zh: 这不是购物需求。}
  whole: {en: "Looking for: {what}; ", zh: "为您查找：{what}；"}
  product_and: {en: "{product} ({words})", zh: "{product}（{words}）"}
  joint: {en: "; ", zh: ；}
  stop: {en: ., zh: 。}
  to: {en: "delivered to {place}", zh: "寄往{place}"}
  budget: {en: "at most {most} landed", zh: "到手价不超过 {most}"}
  floor: {en: "at least {least} landed", zh: "到手价不低于 {least}"}
  rating: {en: "rated {rating} or more", zh: "评分不低于 {rating}"}
  require: {en: "must be {words}", zh: "必须是{words}"}
  exclude: {en: "leaving out {words}", zh: "排除{words}"}
  too_long: {en: 'That is a lot to take in. Could you say in a few sentences what you want?', zh: 内容有点长，能用几句话说说想买什么吗？}
  unknown_currency:
    en: "I have no exchange rate for {currency}. Could you ask again with your budget in US dollars, euros or yuan?"
    zh: 我没有 {currency} 的汇率，能用美元、欧元或人民币的预算再问一次吗？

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
  cheapest: {en: the lowest landed price here, zh: 本清单中到手价最低}
  rating: {en: "rated {rating} out of 5", zh: "评分 {rating}/5"}
  sold: {en: "{count} sold", zh: "已售 {count}"}
  budget: {en: within your budget, zh: 在预算内}
  matches: {en: it is the kind of thing that you asked for, zh: 属于您要找的品类}

flag:
  no_price: {en: "no price is listed, so it may be over any budget", zh: 没有标价，无法核对预算}
  unknown_currency: {en: no exchange rate for its currency, zh: 没有该币种的汇率}
  no_rating: {en: no rating, zh: 暂无评分}
  missing: {en: "the listing does not mention {words}", zh: "商品信息未提及{words}"}
  unverified:
    en: "the listing says too little for me to rule out {words}"
    zh: 商品信息不足，无法确认已排除{words}

rejected:
  budget: {en: "{count} outside your budget once landed", zh: "{count} 件到手价不在预算内"}
  excluded: {en: "{count} that you had excluded", zh: "{count} 件属于您排除的"}
  required: {en: "{count} without what you require", zh: "{count} 件不满足必须条件"}
  rating: {en: "{count} without the rating", zh: "{count} 件评分不达标"}

summary:
  landed:
    en: "About **{landed}** landed: item {price}, shipping {shipping}, duty and tax {duty}."
    zh: 到手约 **{landed}**：商品 {price}，运费 {shipping}，税费 {duty}。
  both: {en: "{own} / {usd}", zh: "{own} / {usd}"}
  unpriced: {en: "Listed at {price}. I cannot work out its landed price.", zh: "标价 {price}，无法算出到手价。"}
  closest: {en: Nothing matches in every respect. These come closest., zh: 没有完全符合的商品，以下是最接近的。}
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
