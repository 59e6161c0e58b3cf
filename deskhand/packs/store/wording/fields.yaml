# What the pages call the store's facts, and the inputs of its verdicts.
subject:
  order: {en: Order, zh: 订单}
  parcel: {en: Parcel, zh: 包裹}
  sku: {en: Product, zh: 商品}
  bundle: {en: Bundle, zh: 套装}
  document: {en: Document, zh: 文档}
  guide: {en: Guide, zh: 排查指南}
  action: {en: Request, zh: 申请}

field:
  asked_at: {en: time of asking, zh: 申请时间}
  at: {en: time, zh: 时间}
  can_exchange: {en: can be exchanged, zh: 可换货}
  category: {en: category, zh: 品类}
  cause: {en: fault or damage, zh: 故障或损坏}
  currency: {en: currency, zh: 币种}
  delivered_at: {en: delivery time, zh: 签收时间}
  events: {en: tracking history, zh: 物流记录}
  expected_at: {en: expected delivery, zh: 预计送达}
  goods: {en: goods, zh: 商品}
  is_like_for_like: {en: like for like, zh: 同款换货}
  items: {en: items, zh: 商品}
  kind: {en: kind of request, zh: 申请类型}
  location: {en: location, zh: 当前位置}
  may_have_arrived: {en: delivery is unreported, zh: 签收情况未知}
  name: {en: name, zh: 名称}
  obstacle: {en: obstacle, zh: 无法办理的原因}
  opened: {en: opened, zh: 已拆封}
  ordered_at: {en: order time, zh: 下单时间}
  paid: {en: amount paid, zh: 已付金额}
  passage: {en: passage, zh: 原文}
  quantity: {en: quantity, zh: 数量}
  refundable: {en: can be refunded, zh: 可退款}
  refundable_amount: {en: refundable amount, zh: 可退金额}
  refunded: {en: refunded so far, zh: 已退}
  rule: {en: rule, zh: 规则}
  sku: {en: SKU, zh: SKU}
  timezone: {en: time zone, zh: 时区}
  to_customer: {en: amount to the customer, zh: 退还金额}
  tracking_no: {en: tracking number, zh: 运单号}
  warranty_months: {en: months of warranty, zh: 保修月数}

value:
  refund: {en: refund, zh: 退款}
  exchange: {en: exchange, zh: 换货}
  change: {en: change, zh: 更换商品}
  cancel: {en: cancel, zh: 取消订单}
  address: {en: address, zh: 修改地址}
  invoice: {en: invoice, zh: 开具发票}
  fault: {en: fault, zh: 质量问题}
  damage: {en: damage, zh: 损坏}
