backends:
  shop:
    openapi: openapi.yaml
    url: ${SHOP_URL}
    headers:
      Authorization: Bearer ${SHOP_TOKEN}

tools:
  query_order:
    backend: shop
    call: getOrder
    send: {number: $args.order_id}
    owner: buyer.id
    result:
      order_id: number
      status: state
      delivered_at: shipment.delivered
      tracking_no: shipment.code
      total: from_cents(paid_cents)
      refunded: from_cents(refunded_cents)
      items: "lines[].{sku: sku, name: title, quantity: qty, unit_price: from_cents(cents)}"
    values:
      status: {PAID: pending, SENT: shipped, COMPLETE: delivered, VOID: cancelled}

  apply_refund:
    backend: shop
    call: createRefund
    supervisor: false
    send:
      number: $args.order_id
      skus: $args.skus
      cents: $action.minor_units
      customer: $caller.customer_id
      Idempotency-Key: $action.key
