priority: 15
rules:
  - '\b(in stock|available|sold out|availability)\b|\b(price|cost|how much)\b.*<product>|<product>.*\b(price|costs?)\b|\bdo you (have|sell|stock|carry)\b.*<product>'
  - '有货|有没有货|现货|库存|缺货|<product>.*(多少钱|价格|售价|怎么卖)|^多少钱$'
slots:
  product:
    description: the product's name
    mentions: product
    each: true
    ask:
      en: Which product do you mean?
      zh: 请问是哪款商品？
steps:
  - id: stock
    tool: check_stock
    args: {product: $slots.product}
