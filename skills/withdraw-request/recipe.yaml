priority: 70
rules:
  - '\b(withdraw|retract)\b|\b(cancel|stop|drop|forget( about)?|take back|undo|call off|never ?mind)( my| the| that| this)?( \w+)? (refund|return|exchange|request|cancellation)\b'
  - '\b(don''t|do not|no longer) (want|need)( the| a| my| that)? (refund|exchange)\b'
  - '^(never ?mind|forget it|i(''ll| will| want to|''d like to)? keep (it|them)( after all)?)$'
  - '撤[回销](?!订单)|取消.{0,12}(退款|退货|换货|申请)|(退款|退货|换货|申请).{0,4}取消|不想?[退换](款|货)?了|^算了吧?$'
slots:
  order_id: {description: the order number, mentions: order}
withdraw: true
