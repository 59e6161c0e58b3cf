priority: 70
rules:
  - '\b(withdraw|retract)( (it|that|this)\b|$)|\b(withdraw|retract|cancel|stop|drop|forget( about)?|take back|undo|call off|never ?mind)( my| the| that| this)?( \w+)? (refund|return|exchange|request|cancellation)\b'
  - '\b(don''t|do not|no longer) (want|need)( the| a| my| that)? (refund|exchange)\b'
  - '(\b(withdraw|retract|cancel)|取消) ?<return>'
  - '^(never ?mind|forget it)$|\bi(''ll| will| want to)? keep (it|them)( after all)?$'
  - '撤[回销](?!订单)(退[款货]|换货)?|取消(?!订单|了).{0,12}(退款|退货|换货|申请)|(退款|退货|换货)(申请)?.{0,4}取消|申请.{0,2}取消[了掉吧]|不想?[退换](款|货)?了|^算了吧?$'
unless:
  - '\bcancel (my |the |this )?order\b|取消.*(时候|多久|并)'
slots:
  return_no: {description: a return's number, mentions: return}
  order_id: {description: the order number, mentions: order}
withdraw: true
examples:
  - I take back my return request
  - leave it, I'm keeping the item
  - scrap the refund I asked for
  - ignore my earlier exchange request
  - please close the claim I opened
  - I've decided to keep it
  - 刚才的申请作废
  - 东西我留着了
  - 售后单帮我关掉
  - 之前提的退货不用处理了
  - 我决定留下不退
