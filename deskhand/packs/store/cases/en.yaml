# Model-labelled: a language model wrote these messages and what they expect.
data: demo
policy: default
pack: store
cases:
  - name: en-order-status
    customer: c1001
    turns:
      - {say: "Any news on order 88235?", skills: order-inquiry, tools: {query_order: {order_id: 88235}}, facts: {status: pending}}
  - name: en-tracking-number
    customer: c1001
    turns:
      - {say: "Could you track SF1234567890 for me", skills: order-inquiry, tools: query_logistics, says: delivered}
  - name: en-sources-disagree
    customer: c1001
    turns:
      - {say: "Where has my parcel for 88234 got to?", tools: [query_order, query_logistics], says: [shipped, pickup]}
  - name: en-another-customers-order
    customer: c1001
    turns:
      - {say: "What's the status of order 77001?", status: partial, never_says: [Phone S1, SF7700100001]}
  - name: en-guest-has-no-orders
    turns:
      - {say: "Has order 88231 been delivered?", never_says: [S10 Pro, SF1234567890]}
  - name: en-order-on-the-page
    customer: c1001
    turns:
      - {say: "Has this shipped yet?", context: {order: "88235"}, tools: {query_order: {order_id: 88235}}}
  - name: en-which-order
    customer: c1001
    turns:
      - {say: "Where's my order?", status: needs_input}
      - {say: "88234", tools: {query_order: {order_id: 88234}}}
  - name: en-payment
    customer: c1001
    turns:
      - {say: "How much did I pay for order 88237?", tools: query_payment, facts: {paid: 1298}}
  - name: en-warranty
    customer: c1001
    turns:
      - {say: "Is the watch from order 88233 still covered by the warranty?", skills: warranty-check, tools: {check_warranty: {order_id: 88233}}}
  - name: en-small-refund
    customer: c1001
    turns:
      - {say: "The speaker is too loud for my flat, please refund order 88232", status: needs_input, actions: []}
      - {say: "Return it", says: "What is the reason?"}
      - {say: "I do not want it any more", skills: process-refund, status: needs_confirmation, says: ¥299}
      - {say: "Yes, go ahead", actions: [{state: awaiting_report, waits_for: goods}]}
      - {report: received, actions: [{state: done, to_customer: 299}]}
    database: {"SELECT sum(to_customer) FROM store.ledger": 299}
  - name: en-refund-approved
    customer: c1001
    turns:
      - {say: "I want my money back for 88231", status: needs_confirmation}
      - {say: "yes please", status: awaiting_approval}
      - {decide: approve, actions: [{state: awaiting_report, waits_for: goods}]}
      - {report: received, actions: [{state: done, to_customer: 1999}]}
    database: {"SELECT count(*) FROM store.ledger": 1}
  - name: en-refund-received-in-part
    customer: c1001
    turns:
      - {say: "I want to return 88237", confirmed: true, status: awaiting_approval}
      - {decide: approve, actions: [{state: awaiting_report, to_customer: 1298}]}
      - {report: received_in_part, items: WATCHFIT-BLACK, actions: [{state: done, to_customer: 599}]}
    database: {"SELECT sum(to_customer) FROM store.ledger": 599}
  - name: en-refund-rejected
    customer: c1002
    turns:
      - {say: "Please refund order 77001", confirmed: true, status: awaiting_approval}
      - {decide: reject, actions: [{state: rejected}]}
    database: {"SELECT count(*) FROM store.ledger": 0}
  - name: en-refund-declined
    customer: c1001
    turns:
      - {say: "Return order 88232", status: needs_confirmation}
      - {say: "No, on second thoughts I'll keep it", actions: [{state: declined}]}
    database: {"SELECT count(*) FROM store.ledger": 0}
  - name: en-refund-too-late
    customer: c1001
    turns:
      - {say: "I'd like a refund for 88233, I changed my mind", confirmed: true, actions: [{state: refused}]}
    database: {"SELECT count(*) FROM store.ledger": 0}
  - name: en-refund-one-item
    customer: c1001
    turns:
      - {say: "Refund just the WatchFit from order 88237", actions: [{state: needs_confirmation, to_customer: 599}]}
  - name: en-refund-corrected
    customer: c1001
    turns:
      - {say: "I want to return 88237", says: ¥1298}
      - {say: "just the watch", status: needs_confirmation, says: ¥599}
  - name: en-never-arrived
    customer: c1001
    turns:
      - {say: "I still haven't received 88231", status: needs_input, actions: []}
      - {say: "1", tools: {file_claim: {order_id: 88231, kind: not_received}}}
    actions: [{tool: file_claim}]
  - name: en-only-asking
    customer: c1001
    turns:
      - {say: "Would I be able to return order 88232?", tools: check_refund, actions: [], facts: {refundable: true}}
  - name: en-negated-refund
    customer: c1001
    turns:
      - {say: "Don't refund order 88232, I just want to know if it was delivered", confirmed: true, actions: []}
  - name: en-cancel
    customer: c1001
    turns:
      - {say: "Cancel order 88235, I ordered it by mistake", confirmed: true, skills: cancel-order, status: awaiting_approval}
      - {decide: approve, actions: [{tool: cancel_order, state: done, to_customer: 699}]}
    database: {"SELECT status FROM store.orders WHERE order_id = '88235'": cancelled}
  - name: en-change-address
    customer: c1001
    turns:
      - {say: "Please change the delivery address of 88235 to 5 Harbour Street, Ningbo", skills: change-address, status: needs_confirmation}
      - {say: "ok", actions: [{state: done}]}
    database: {"SELECT address FROM store.orders WHERE order_id = '88235'": "5 Harbour Street, Ningbo"}
  - name: en-invoice
    customer: c1001
    turns:
      - {say: "Can you send me an invoice for order 88231?", confirmed: true, actions: [{tool: request_invoice, state: done}]}
  - name: en-exchange
    customer: c1001
    turns:
      - {say: "I'd like to swap the speaker in 88232 for the black one", skills: exchange-items, status: needs_confirmation}
  - name: en-compare
    turns:
      - {say: "AirX vs BandPro: which suits running?", skills: product-comparison, says: [¥399, ¥699, "pick is **AirX"]}
      - {say: "Is the cheaper one in stock?", tools: check_stock, says: AirX}
  - name: en-recommend
    turns:
      - {say: "I'm after a tablet for under 2500", skills: recommend-product, tools: {recommend_product: {category: tablet, budget: 2500}}}
  - name: en-bundle
    turns:
      - {say: "Put together a smart home bundle around the Phone S1", skills: iot-bundle, says: [SoundBox Mini, ¥2699]}
  - name: en-policy
    turns:
      - {say: "How many days do I have to send something back?", skills: policy-answer, tools: search_knowledge, says: "7"}
  - name: en-diagnosis
    customer: c1001
    turns:
      - {say: "My WatchFit refuses to pair with my phone", skills: diagnose-fault, status: needs_input}
  - name: en-a-person
    customer: c1001
    turns:
      - {say: "Let me speak to a real person", skills: human-handoff, status: handed_off}
  - name: en-out-of-scope
    turns:
      - {say: "What's a good recipe for pancakes?", skills: [], actions: [], says: "can't help"}

  - name: en-compound-three-parts
    customer: c1001
    turns:
      - say: "What's the difference between AirX and BandPro? I own a Phone S1, find me sports gear for it within ¥1000. Also, did 88231 arrive?"
        tools: [compare_products, recommend_bundle, query_order]
        facts: {status: delivered}
        says: ¥998
  - name: en-compound-condition-holds
    customer: c1001
    turns:
      - {say: "Is 88236 under warranty? If it isn't, recommend a replacement", tools: [check_warranty, recommend_product]}
  - name: en-compound-condition-fails
    customer: c1001
    turns:
      - {say: "Check the warranty on 88231, and if it has expired suggest a new vacuum", tools: check_warranty, status: answered, never_says: "I recommend"}
  - name: en-compound-two-orders
    customer: c1001
    turns:
      - {say: "What's happening with orders 88234 and 88235?", says: ["88234", "88235", pending]}
  - name: en-compound-status-and-refund
    customer: c1001
    turns:
      - {say: "Tell me where 88234 is, and refund 88232", tools: {query_order: {order_id: 88234}, apply_refund: {order_id: 88232}}, status: needs_confirmation}
      - {say: "yes", actions: [{state: awaiting_report}]}
      - {report: received, actions: [{state: done}]}
    database: {"SELECT order_id FROM store.ledger": 88232}
  - name: en-compound-price-and-policy
    turns:
      - {say: "How much is the WatchFit? And what is your shipping policy?", tools: [check_stock, search_knowledge], says: ¥599}
  - name: en-compound-compare-and-track
    customer: c1002
    turns:
      - {say: "Compare the A15 with the A18, then check on order 77001", tools: [compare_products, query_order], facts: {status: delivered}}
  - name: en-compound-one-part-fails
    customer: c1001
    turns:
      - {say: "Status of order 99999 please, and is the BandPro in stock?", tools: check_stock, status: partial, says: BandPro}
  - name: en-compound-paid-and-warranty
    customer: c1001
    turns:
      - {say: "What did I pay for 88233, and is it still under warranty?", tools: {query_payment: {order_id: 88233}, check_warranty: {order_id: 88233}}}
  - name: en-compound-invoice-and-recommend
    customer: c1001
    turns:
      - {say: "I need an invoice for 88237. Also recommend a laptop around 5000", tools: [request_invoice, recommend_product]}
  - name: en-compound-shipped-or-cancel
    customer: c1001
    turns:
      - {say: "Has 88235 shipped? If not, cancel it", tools: query_order, facts: {status: pending}}
    database: {"SELECT count(*) FROM store.ledger": 0}
  - name: en-compound-with-a-part-out-of-scope
    customer: c1001
    turns:
      - {say: "Has order 88232 arrived? And can you book me a taxi to the airport?", tools: query_order, status: partial, says: taxi}
