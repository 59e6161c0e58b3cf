# What the pages call facts.
field:
  title: {en: title, zh: 标题}
  price: {en: listed at, zh: 标价}
  rating: {en: rating, zh: 评分}
  shipping: {en: shipping, zh: 运费}
  duty: {en: duty and tax, zh: 税费}
  landed: {en: landed price, zh: 到手价}
  place: {en: place in the list, zh: 排名}
  seller: {en: marketplace, zh: 平台}
  url: {en: address, zh: 链接}
  total: {en: total, zh: 合计}
  part_item: {en: item, zh: 商品}
  part_shipping: {en: shipping, zh: 运费}
  part_duty: {en: duty and tax, zh: 税费}
  rate_date: {en: exchange rate of, zh: 汇率日期}
  variant: {en: variant, zh: 款式}
  why: {en: reasons, zh: 理由}
  caution: {en: note, zh: 注意}
  credit: {en: source, zh: 来源}
  excerpt: {en: excerpt, zh: 摘录}
  sample_size: {en: sample size, zh: 样本数}
  lowest: {en: lowest price, zh: 最低价}
  lower_quartile: {en: lower quartile, zh: 下四分位价}
  median: {en: median price, zh: 中位价}
  upper_quartile: {en: upper quartile, zh: 上四分位价}
  highest: {en: highest price, zh: 最高价}

basis:
  estimate: {en: estimate, zh: 估算}
  landed: {en: "landed, as an estimate", zh: 到手价（估算）}
  before_charges: {en: before shipping and duty, zh: 不含运费和关税}
