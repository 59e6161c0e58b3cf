rule:
  backend_cancels_whole:
    en: Our order system lets me cancel only whole orders. I can cancel the whole order instead, or you can ask for a person.
    zh: 订单系统只支持整单取消。我可以为您取消整个订单，您也可以要求转人工。
  backend_partly_sent:
    en: Part of it has already been sent, and our order system lets me cancel only whole orders. You can ask for a person.
    zh: 该订单已有部分商品发出，而订单系统只支持整单取消。您可以要求转人工。
  backend_has_no_credit:
    en: Our order system does not let me refund to store credit. The money can go back to your original payment instead.
    zh: 订单系统不支持退到账户余额，款项可以改为退回原支付方式。
