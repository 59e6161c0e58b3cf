priority: 56
rules:
  - '\b(invoices?|fapiao|(vat|tax) receipt)\b'
  - '发票|开票|专票|普票'
slots:
  order_id:
    description: the order number
    mentions: order
    each: true
    ask:
      en: Which order is it? Please give me its number.
      zh: 请问是哪个订单？请告诉我订单号。
  title: {description: who it is made out to, mentions: title}
  tax_id: {description: their tax number, mentions: tax_id}
steps:
  - id: invoice
    tool: request_invoice
    args: {order_id: $slots.order_id, title: $slots.title, tax_id: $slots.tax_id}
