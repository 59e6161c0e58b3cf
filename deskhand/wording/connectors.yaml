connector:
  not_found:
    en: I cannot find {what} in your account. Please check the details.
    zh: 在您的账户中没有找到{what}，请核对信息。
  no_record: {en: "I cannot find {what}. Please check the details.", zh: "没有找到{what}，请核对信息。"}
  that: {en: that, zh: 相关记录}
  sign_in:
    en: Please sign in, so that I can see your account.
    zh: 请先登录，我才能查看您的账户。
  nothing: {en: Nothing was found., zh: 没有查到内容。}
  write: {en: "“{what}”", zh: "“{what}”"}
  with: {en: "{what} ({details})", zh: "{what}（{details}）"}
  turned_down_before:
    en: An earlier attempt ended in an error, so a supervisor must check this one.
    zh: 之前的一次办理出现了错误，这次需要主管核实。
  live_backend: {en: This needs a supervisor's approval., zh: 这项操作需要主管审批。}

step:
  staff_only: {en: "I could not {task}: only our staff can do that.", zh: "未能{task}：这项操作仅限工作人员。"}
