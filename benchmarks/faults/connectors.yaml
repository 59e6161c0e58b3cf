backends:
  bank: {openapi: openapi.yaml, url: "${OUTSIDE_URL}"}
  carrier: {openapi: openapi.yaml, url: "${OUTSIDE_URL}"}

tools:
  apply_refund:
    backend: bank
    call: refund
    supervisor: false
    timeout: 2
    send: {order: $args.order_id, cents: $action.minor_units, Idempotency-Key: $action.key}

  query_logistics:
    backend: carrier
    call: track
    timeout: 2
    owner: customer
    send: {number: $args.tracking_no}
