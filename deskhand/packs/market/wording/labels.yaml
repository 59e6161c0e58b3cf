# What the pages call facts.
field:
  title: {en: title, zh: 标题}
  price: {en: price, zh: 标价}
  rating: {en: rating, zh: 评分}
  shipping: {en: shipping, zh: 运费}
  duty: {en: duty and tax, zh: 税费}
  landed: {en: landed price, zh: 到手价}
  excerpt: {en: excerpt, zh: 摘录}
  sample_size: {en: sample size, zh: 样本数}
  lowest: {en: lowest price, zh: 最低价}
  lower_quartile: {en: lower quartile, zh: 下四分位价}
  median: {en: median price, zh: 中位价}
  upper_quartile: {en: upper quartile, zh: 上四分位价}
  highest: {en: highest price, zh: 最高价}

basis:
  estimate: {en: estimate, zh: 估算}
