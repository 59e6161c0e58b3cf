"""The usual headings of the columns that several of our own formats have."""

ORDER_ID = ["order id", "order number", "order no", "订单号", "订单编号", "订单id", "单号"]
SKU = [
    *("sku", "sku id", "item number", "item no", "item code", "article number"),
    *("sku编码", "sku编号", "商品编码", "商家编码", "货号", "编码"),
]
PRODUCT_NAME = [
    *("name", "product name", "item name", "product", "item", "title"),
    *("商品名称", "产品名称", "名称", "商品名", "品名", "商品标题", "商品"),
]
CURRENCY = ["currency", "currency code", "币种", "货币", "币别"]
CUSTOMER_ID = [
    *("customer id", "customer", "user id", "客户id", "客户编号", "客户号", "顾客id", "顾客编号"),
    *("用户id", "用户编号", "会员id", "买家id", "买家会员名", "客户", "顾客", "买家"),
]
