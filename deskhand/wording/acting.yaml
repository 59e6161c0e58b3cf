# For staff who act for a customer.
acting:
  under_way: {en: "This is under way already: {what}.", zh: "已在办理中：{what}。"}
  undecided: {en: "A supervisor must first decide on {what}.", zh: "需要主管先审批：{what}。"}
  sent_before:
    en: "That request was sent before, on other terms, and stands: {what}."
    zh: "这个请求之前已按其他内容提交并生效：{what}。"
  changed:
    en: The terms have changed since the preview. Look at them again.
    zh: 预览之后条件有变化，请重新核对。
  needs_agreement:
    en: This charges the customer. Ask them, and then say that they have agreed.
    zh: 这项操作会向顾客收费。请先征得顾客同意，再勾选确认。
  unavailable:
    en: The shop's own system is not answering. Try again soon.
    zh: 店铺系统暂时没有响应，请稍后再试。
