rule:
  refunded_elsewhere:
    en: Part of this order has already been refunded another way, so a supervisor must decide.
    zh: 该订单已通过其他途径退过款，需要由主管审批。
