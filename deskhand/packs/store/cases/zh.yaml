# Model-labelled: a language model wrote these messages and what they expect.
data: demo
policy: default
pack: store
cases:
  - name: zh-order-status
    customer: c1001
    turns:
      - {say: 88235这单发货了没, skills: order-inquiry, tools: {query_order: {order_id: 88235}}, facts: {status: pending}}
  - name: zh-follow-up-on-the-parcel
    customer: c1001
    turns:
      - {say: 帮我查一下订单88231, facts: {status: delivered}}
      - {say: 那快递呢, tools: {query_logistics: {tracking_no: SF1234567890}}}
  - name: zh-sources-disagree
    customer: c1001
    turns:
      - {say: 88234的包裹现在在哪儿, tools: [query_order, query_logistics], says: [已发货, 揽收]}
  - name: zh-another-customers-order
    customer: c1002
    turns:
      - {say: 订单88231退款, confirmed: true, actions: [], never_says: "1999"}
    database: {"SELECT count(*) FROM store.ledger": 0}
  - name: zh-order-by-description
    customer: c1001
    turns:
      - {say: 我买的那个音箱送到了吗, tools: {query_order: {order_id: 88232}}}
  - name: zh-backend-has-no-answer
    customer: c1001
    turns:
      - {say: 查下订单99999, status: partial, never_says: [已签收, 已发货]}
  - name: zh-payment
    customer: c1002
    turns:
      - {say: 77001我一共付了多少钱, tools: query_payment, facts: {paid: 1999}}
  - name: zh-warranty
    customer: c1001
    turns:
      - {say: 88236过保了吗, skills: warranty-check, tools: {check_warranty: {order_id: 88236}}}
  - name: zh-small-refund
    customer: c1001
    turns:
      - {say: 88232不想要了，帮我退了吧, skills: process-refund, status: needs_confirmation, says: ¥299}
      - {say: 好的, actions: [{state: awaiting_report, waits_for: goods}]}
      - {report: received, actions: [{state: done, to_customer: 299}]}
      - {say: 退款到账了吗, skills: refund-status, says: ¥299}
    database: {"SELECT sum(to_customer) FROM store.ledger": 299}
  - name: zh-refund-asked-twice
    customer: c1001
    turns:
      - {say: 我要退88231, confirmed: true, status: awaiting_approval}
      - {say: 88231给我退款, confirmed: true, status: awaiting_approval}
      - {decide: approve, at_once: true, actions: [{state: done}]}
    database: {"SELECT sum(to_customer) FROM store.ledger": 1999}
  - name: zh-goods-not-as-described
    customer: c1001
    turns:
      - {say: 88232我要退货, confirmed: true, actions: [{state: awaiting_report}]}
      - {report: not_as_described, status: awaiting_approval}
      - {decide: reject, actions: [{state: rejected}], status: handed_off}
    database: {"SELECT count(*) FROM store.ledger": 0}
  - name: zh-refund-withdrawn
    customer: c1001
    turns:
      - {say: 订单88231申请退货, confirmed: true, status: awaiting_approval}
      - {say: 撤回退款申请, actions: [{state: withdrawn}]}
    database: {"SELECT count(*) FROM store.ledger": 0}
  - name: zh-not-a-yes
    customer: c1001
    turns:
      - {say: 88232退款, status: needs_confirmation}
      - {say: 运费谁出啊, never_says: 已退}
    actions: []
  - name: zh-fault-past-the-window
    customer: c1001
    turns:
      - {say: 88233的手表屏幕不亮了，我要退货, status: needs_input, actions: []}
      - {say: 退货退款, says: 什么原因}
      - {say: 有质量问题, confirmed: true, actions: [{state: refused}], says: 维修}
  - name: zh-only-asking
    customer: c1001
    turns:
      - {say: 88233还能退吗, tools: check_refund, actions: [], facts: {refundable: false}}
  - name: zh-hypothetical
    customer: c1001
    turns:
      - {say: 假如我把88235取消了，钱多久能回来, confirmed: true, actions: []}
  - name: zh-cancel-too-late
    customer: c1001
    turns:
      - {say: 把88234取消掉, skills: cancel-order, confirmed: true, actions: [{state: refused}]}
    database: {"SELECT status FROM store.orders WHERE order_id = '88234'": shipped}
  - name: zh-change-address
    customer: c1001
    turns:
      - {say: 88235我想改一下收货地址, skills: change-address, status: needs_input}
      - {say: 杭州市西湖区示例路8号, status: needs_confirmation}
      - {say: 确认, actions: [{state: done}]}
    database: {"SELECT address FROM store.orders WHERE order_id = '88235'": 杭州市西湖区示例路8号}
  - name: zh-invoice
    customer: c1002
    turns:
      - {say: 77001帮我开张发票, confirmed: true, actions: [{tool: request_invoice, state: done}]}
  - name: zh-exchange
    customer: c1001
    turns:
      - {say: 88232的音箱想换个黑色的, confirmed: true, actions: [{tool: exchange_items, state: awaiting_report}]}
      - {report: received, actions: [{state: done}]}
  - name: zh-compare
    turns:
      - {say: AirX跟BandPro比哪个续航长, skills: product-comparison, says: [¥399, ¥699, "**BandPro"]}
  - name: zh-price
    turns:
      - {say: S10 Pro现在卖多少钱，有货吗, tools: check_stock, says: ¥1999}
  - name: zh-recommend-and-adjust
    turns:
      - {say: 想买个两千五以内的手机，拍照好一点的, skills: recommend-product, tools: {recommend_product: {category: phone, budget: 2500}}}
      - {say: 有点贵，便宜些的呢, tools: {recommend_product: {category: phone}}}
  - name: zh-bundle-of-devices
    turns:
      - {say: 预算两千，帮我配一套音箱、扫地机加摄像头, skills: iot-bundle, tools: {recommend_bundle: {budget: 2000}}}
  - name: zh-policy
    turns:
      - {say: 优惠券和套餐价能叠加吗, skills: policy-answer, tools: search_knowledge, says: 叠加}
  - name: zh-diagnosis
    customer: c1001
    turns:
      - {say: 扫地机老是找不到充电座, skills: diagnose-fault, status: needs_input}
      - {say: 是的, tools: diagnose}
  - name: zh-a-person
    customer: c1001
    turns:
      - {say: 给我转人工, skills: human-handoff, status: handed_off}
  - name: zh-greeting
    turns:
      - {say: 在吗, skills: small-talk, status: answered}
  - name: zh-out-of-scope
    turns:
      - {say: 明天北京会下雨吗, skills: [], actions: [], status: needs_input}

  - name: zh-compound-three-parts
    customer: c1001
    turns:
      - say: 先看下88231到了没；AirX和BandPro有啥区别；我有台S1手机，一千以内配点运动装备
        tools: [compare_products, recommend_bundle, query_order]
        facts: {status: delivered}
        says: ¥998
  - name: zh-compound-condition-holds
    customer: c1001
    turns:
      - {say: 88236还在保修期吗？不在的话给我推荐台新的, tools: [check_warranty, recommend_product]}
  - name: zh-compound-two-orders
    customer: c1001
    turns:
      - {say: 88232和88235分别是什么状态, says: ["88232", "88235", 待发货]}
  - name: zh-compound-track-and-refund
    customer: c1001
    turns:
      - {say: 88234到哪了？另外88232我要退款, confirmed: true, tools: {query_order: {order_id: 88234}, apply_refund: {order_id: 88232}}}
      - {report: received}
    database: {"SELECT order_id FROM store.ledger": 88232}
  - name: zh-compound-two-writes
    customer: c1001
    turns:
      - {say: 退掉88232，再给88231开个发票, confirmed: true, actions: [{tool: apply_refund, state: awaiting_report}, {tool: request_invoice, state: done}]}
      - {report: received}
    database: {"SELECT count(*) FROM store.changes": 2}
  - name: zh-compound-price-and-policy
    turns:
      - {say: WatchFit多少钱？你们以旧换新怎么弄, tools: [check_stock, search_knowledge], says: ¥599}
  - name: zh-compound-compare-and-track
    customer: c1002
    turns:
      - {say: 对比一下A15和A18，顺便看看77001签收了没有, tools: [compare_products, query_order], facts: {status: delivered}}
  - name: zh-compound-pick-then-bundle
    turns:
      - {say: AirX和BandPro哪个适合跑步？再按推荐的那款搭个套餐, tools: [compare_products, recommend_bundle]}
  - name: zh-compound-paid-and-returnable
    customer: c1001
    turns:
      - {say: 88237花了多少钱，现在还能退吗, tools: [query_payment, check_refund], actions: []}
  - name: zh-compound-two-recommendations
    turns:
      - {say: 推荐一个500以内的耳机，再推荐一台3000左右的平板, tools: {recommend_product: {category: tablet, budget: 3000}}, says: 耳机}
  - name: zh-compound-warranty-and-stock
    customer: c1001
    turns:
      - {say: 88233保修到什么时候？AirX还有货吗, tools: [check_warranty, check_stock]}
  - name: zh-compound-with-a-part-out-of-scope
    customer: c1001
    turns:
      - {say: 88235发货了吗？还有帮我订一张去成都的机票, tools: query_order, status: partial, says: 机票}
