# Shown to the planner. The products and orders are made up, so that copying one is caught.
- message: Has order 50417 been sent?
  steps:
    - {skill: order-inquiry, args: {order_id: "50417"}}
- message: 我有一台 Nova K2，想配点通勤用的，预算800。再对比下 TuneGo 和 EchoMax，订单 61208 到哪了？
  steps:
    - {skill: iot-bundle, args: {base_product: Nova K2, budget: 800, preferences: [通勤], owned: [Nova K2]}}
    - {skill: product-comparison, args: {product_a: TuneGo, product_b: EchoMax}}
    - {skill: order-inquiry, args: {order_id: "61208"}}
- message: Does the warranty on 40952 still hold? If it doesn't, I need another for under 1500.
  steps:
    - {skill: warranty-check, args: {order_id: "40952"}, id: w}
    - {skill: recommend-product, args: {category: $w.category, budget: 1500}, when: {ref: $w.covered, equals: false}}
- message: Book me a taxi. Also choose between Slate 4 and Slate 6 for study, and make a set around the winner.
  steps:
    - {skill: cannot-help, args: {request: Book me a taxi}}
    - {skill: product-comparison, args: {product_a: Slate 4, product_b: Slate 6, preferences: [study]}, id: c}
    - {skill: iot-bundle, args: {base_product: $c.pick}}
