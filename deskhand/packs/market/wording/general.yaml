# What the market calls its tools and sources. In any phrase, a name in braces is a recorded fact.
reply:
  offer:
    en: I compare goods across marketplaces, by their landed price where I know it. Tell me what you want to buy, your budget, and anything to avoid.
    zh: 我可以跨平台比价，帮您挑选商品，有费率时还能估算到手价。请告诉我想买什么、预算多少、有什么不要的。

tool:
  shopping_planner: {en: read your request, zh: 理解需求}
  item_search: {en: search a marketplace, zh: 搜索平台}
  price_compare: {en: compare the prices, zh: 比价}
  shipping_calc: {en: estimate shipping and duty, zh: 估算运费和关税}
  item_picker: {en: choose a short list, zh: 筛选商品}
  category_insight: {en: look into the category, zh: 分析品类}
  web_search: {en: search the web, zh: 搜索网页}
  chat_fallback: {en: answer your question, zh: 回答您的问题}
  shopping_summary: {en: write up the list, zh: 整理清单}

source:
  listings: {en: its catalogue, zh: 商品库}
  planner: {en: the planner, zh: 需求分析}
  rates: {en: the table of rates, zh: 汇率表}
  tariffs: {en: the table of tariffs, zh: 运费关税表}
  web: {en: web search, zh: 网页搜索}

preference:
  like: {en: "you like “{what}”", zh: "喜欢{what}"}
  avoid: {en: "you avoid “{what}”", zh: "不要{what}"}

memory:
  kept: {en: "I will remember that {what}.", zh: "已记住您的偏好：{what}。"}
  dropped: {en: "I will no longer assume that {what}.", zh: "已删除您的偏好：{what}。"}
  list: {en: "I remember that {what}.", zh: "我记得您的偏好：{what}。"}

chat:
  next:
    en: For a short list with prices, tell me what you want and your budget.
    zh: 告诉我想买什么和预算，我可以给出带价格的清单。
  nothing:
    en: I found no listing for that. Try another name for it.
    zh: 没有找到相关商品，可以换个名称再试。
  parting: {en: Glad to help. Come back whenever you have something to find., zh: 不客气，想买什么随时找我。}

web:
  opening: {en: "From the web, which I have not verified:", zh: 以下内容来自网页，未经核实：}
  page: {en: "{link}: “{words}”", zh: "{link}：“{words}”"}
  no_key: {en: "Web search is not set up here, so I could not look further.", zh: 这里没有开通网页搜索，无法进一步查找。}
  unavailable: {en: Web search is unavailable at the moment., zh: 网页搜索暂时不可用。}
  nothing: {en: A web search found nothing., zh: 网页搜索没有找到结果。}

rates:
  used: {en: "Exchange rates: {origins}.", zh: "汇率：{origins}。"}
  sample: {en: "approximate samples dated {day}", zh: "{day}的近似示例值"}
  imported: {en: "{source}, dated {day}", zh: "{source}（{day}）"}
