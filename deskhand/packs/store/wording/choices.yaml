# What a customer picks from, with no model. `choice` has a label for each skill.
choice:
  order-inquiry: {en: Check an order's status, zh: 查询订单状态}
  list-orders: {en: List my orders, zh: 查看我的全部订单}
  payment-inquiry: {en: Check what I paid, zh: 查询付款金额}
  refund-status: {en: Check on a refund that I asked for, zh: 查询退款进度}
  check-refund: {en: Check whether it can still go back, zh: 查询还能不能退}
  warranty-check: {en: Check the warranty, zh: 查询保修}
  invoice-status: {en: Check on an invoice, zh: 查询发票状态}
  opening-hours: {en: See our hours, zh: 查看服务时间}
  customer-profile: {en: See my account details, zh: 查看账户信息}
  process-refund: {en: Return something for a refund, zh: 退货退款}
  exchange-items: {en: Exchange an item, zh: 换货}
  cancel-order: {en: Cancel an order, zh: 取消订单}
  change-address: {en: Change the delivery address, zh: 修改收货地址}
  change-default-address: {en: Change my default address, zh: 修改默认地址}
  request-invoice: {en: Get an invoice, zh: 开发票}
  file-claim: {en: Report a delivery or payment problem, zh: 反馈配送或付款问题}
  return-tracking: {en: Give my return's tracking number, zh: 提供退货快递单号}
  withdraw-request: {en: Withdraw my request, zh: 撤回申请}
  price-and-stock: {en: Check a price and stock, zh: 查询价格和库存}
  product-details: {en: See a product's details, zh: 查看商品详情}
  product-comparison: {en: Compare two products, zh: 对比两款商品}
  recommend-product: {en: Get a product suggestion, zh: 推荐商品}
  iot-bundle: {en: Put a bundle together, zh: 搭配套装}
  diagnose-fault: {en: Get help with a fault, zh: 排查故障}
  policy-answer: {en: Search the help pages, zh: 查询帮助文档}
  human-handoff: {en: Talk to a person, zh: 转人工}

about:
  order: {en: "order {name}", zh: "订单 {name}"}
  return: {en: "return {name}", zh: "退货单 {name}"}

which_order:
  this_one: {en: "Do you mean this order?", zh: 请问是这个订单吗？}
  another: {en: Another order, zh: 其他订单}
  unknown: {en: "I cannot find order {order} in your account.", zh: "在您的账户中没有找到订单 {order}。"}

items:
  which: {en: "Which items of order {order} do you mean?", zh: "请问是订单 {order} 中的哪些商品？"}
  how_many: {en: "How many of the {name}?", zh: "{name}要办理几件？"}
  all: {en: Everything in the order, zh: 全部商品}

why:
  ask: {en: "What is the reason?", zh: 请问是什么原因？}
  closest: {en: "Thank you. Which of these is closest?", zh: 谢谢说明。下面哪一项最接近？}
  own_words: {en: None of these; use what I wrote, zh: 都不是，按我写的原因提交}
  not_wanted: {en: "I do not want it any more, or it does not fit", zh: 不想要了或不合适}
  faulty: {en: It is faulty, zh: 有质量问题}
  wrong_item: {en: I was sent the wrong item, zh: 发错货了}
  arrived_damaged: {en: It arrived damaged, zh: 收到时已破损}
  damaged_by_customer: {en: It was damaged after it arrived, zh: 收货后不小心损坏}

refund_to:
  ask: {en: "Where should the money go?", zh: 请问退款退到哪里？}
  original: {en: Back to my original payment, zh: 退回原支付方式}
  store_credit: {en: To store credit, zh: 退到余额}

invoice_to:
  ask:
    en: Who should the invoice be made out to? For a company, send just its name.
    zh: 请问发票抬头写什么？如果是公司，请只回复公司名称。
  me: {en: "Me, as an individual", zh: 个人}

problem:
  not_received: {en: The parcel never arrived, zh: 没有收到包裹}
  missing_item: {en: An item is missing from the parcel, zh: 包裹里少了商品}
  charged_twice: {en: I was charged twice, zh: 被重复扣款}
  price_adjustment: {en: The price dropped after I paid, zh: 购买后降价了}
  other: {en: Another problem, zh: 其他问题}
  denied_delivery:
    en: Our records show order {order} as delivered. If it has not reached you, our staff can look into it. What would you like to do?
    zh: 我们的记录显示订单 {order} 已签收。如果您没有收到，可以请工作人员核实。您想怎么处理？
  overdue:
    en: Order {order} was sent, and should have reached you by now. If it has not, our staff can look into it. What would you like to do?
    zh: 订单 {order} 已发货，按理现在应已送达。如果您没有收到，可以请工作人员核实。您想怎么处理？
  report_lost: {en: Report that it never arrived, zh: 反馈没有收到包裹}
  track: {en: See the parcel's tracking, zh: 查看物流轨迹}
