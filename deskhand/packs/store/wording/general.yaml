# What the store calls its tools and sources. In any phrase, a name in braces is a recorded fact.
reply:
  offer:
    en: I can track, change, cancel, refund or exchange an order, check a warranty, and compare or suggest products. You can also ask for a person.
    zh: 我可以查询订单和保修，办理退换货、取消订单、修改地址和发票，也可以对比或推荐商品。您也可以要求转人工。

tool:
  query_order: {en: look up the order, zh: 查询订单}
  query_logistics: {en: track the parcel, zh: 查询物流}
  query_payment: {en: check the payment, zh: 查询支付记录}
  query_product: {en: look up the product, zh: 查询商品}
  check_stock: {en: check the stock, zh: 查询库存}
  check_warranty: {en: check the warranty, zh: 查询保修}
  query_hours: {en: look up our hours, zh: 查询服务时间}
  get_current_time: {en: check the time, zh: 查询时间}
  recommend_product: {en: suggest a product, zh: 推荐商品}
  compare_products: {en: compare the products, zh: 对比商品}
  recommend_bundle: {en: put a bundle together, zh: 搭配套装}

source:
  orders: {en: the order system, zh: 订单系统}
  carrier: {en: the carrier, zh: 快递公司}
  payments: {en: the payment ledger, zh: 支付系统}
  catalogue: {en: the catalogue, zh: 商品目录}
  clock: {en: the clock, zh: 时钟}

field:
  status: {en: order's status, zh: 订单状态}
  parcel_status: {en: parcel's status, zh: 包裹状态}
  price: {en: price, zh: 价格}
  highest_price: {en: price of the dearest variant, zh: 最贵规格的价格}
  total: {en: total, zh: 总额}
  in_stock: {en: stock, zh: 库存}
