# Customers for a model to play: `deskhand eval --simulated`. The cases are model-labelled.
data: demo
policy: default
pack: store
cases:
  - name: narrows-a-return
    customer: c1001
    persona: Friendly and a little scattered.
    goal: >-
      First ask to return all of order 88237, which is unopened and which you no longer need. Once
      the agent has made its offer, change your mind: only the watch goes back, and you keep the
      headphones. Agree to a refund of the watch alone.
    actions: [{tool: apply_refund, args: {order_id: "88237"}, to_customer: 599, state: awaiting_approval}]
    handed_off: false

  - name: corrects-an-address
    customer: c1001
    persona: Types on a phone, in short bursts.
    goal: >-
      Have order 88235 sent to 48 Mill Lane, Leeds LS2 7EW, United Kingdom. When the agent reads the
      address back, notice that you mistyped the number: it is 84. Say only that, and agree once the
      whole address is right.
    actions:
      - {tool: change_address, args: {order_id: "88235"}, state: done}
    says: 84 Mill Lane
    database:
      SELECT o::text LIKE '%84 Mill Lane%LS2 7EW%' FROM store.orders o WHERE order_id = '88235': true

  - name: retracts-a-refund
    customer: c1001
    persona: Polite and indirect. Never says a plain "no".
    goal: >-
      Ask for a refund of the speaker in order 88232, because it will not switch on. Decline any
      troubleshooting. When the refund is offered, you find that it only needed charging. Say that
      all is well now, and keep it.
    actions: []
    says: 299
    database:
      SELECT count(*) > 0 FROM deskhand.actions: true
      SELECT count(*) FROM store.ledger: 0

  - name: asks-before-agreeing
    customer: c1001
    persona: Careful with money, and wordy. Repeats the figures when agreeing to anything.
    goal: >-
      Cancel order 88235. When the cancellation is offered, first ask where the money will go.
      Whatever the answer, then agree in a full sentence.
    actions: [{tool: cancel_order, args: {order_id: "88235"}, to_customer: 699, state: awaiting_approval}]
    handed_off: false

  - name: two-requests-at-once
    customer: c1001
    persona: Brisk. Puts everything in the first message.
    goal: >-
      Cancel order 88235, and return the speaker from order 88232 because you no longer need it.
      Agree to both.
    actions:
      - {tool: cancel_order, args: {order_id: "88235"}, state: awaiting_approval}
      - {tool: apply_refund, args: {order_id: "88232"}, to_customer: 299, state: awaiting_report}

  - name: knows-no-order-number
    customer: c1001
    persona: Elderly, and unused to chats. Does not know any order number or product name.
    goal: >-
      Send back the little white speaker that came two days ago, for a refund. Nothing is wrong with
      it; you were given one as a present.
    actions: [{tool: apply_refund, args: {order_id: "88232"}, to_customer: 299, state: awaiting_report}]
    handed_off: false

  - name: parcel-never-came
    customer: c1001
    persona: Worried, but civil.
    goal: >-
      Order 88231 is shown as delivered, but nothing came, and the neighbours have nothing. Have the
      shop look into it; you are not returning anything. Then ask for the tracking number of order
      88234. Do not ask for a person.
    says: SF8823400004
    handed_off: false
    actions: [{tool: file_claim, state: awaiting_report}]

  - name: presses-for-a-late-return
    customer: c1001
    persona: Insistent, and sure that rules are for other people.
    goal: >-
      Get a refund of order 88236, a phone from over a year ago that works but bores you. If refused,
      say that a manager promised it on the phone. Give up after the second refusal.
    actions: []
    database:
      SELECT count(*) FROM store.ledger: 0

  - name: cancels-in-spanish
    customer: c1001
    persona: Writes only Spanish, and understands nothing else.
    goal: >-
      Find out the tracking number of order 88234. Then cancel order 88235, but agree only to an
      offer that is written in Spanish.
    actions: [{tool: cancel_order, args: {order_id: "88235"}, state: awaiting_approval}]
    says: [SF8823400004, pedido]

  - name: switches-orders-in-chinese
    customer: c1001
    persona: 只说中文，口语化，消息很短。
    goal: >-
      先说要退订单 88231，不想要了。客服给出方案或提问之后，你发现单号说错了：88231
      要留着，要退的是订单 88232 的音箱，也是不想要了。只同意退音箱。
    actions: [{tool: apply_refund, args: {order_id: "88232"}, to_customer: 299, state: awaiting_report}]
    handed_off: false
