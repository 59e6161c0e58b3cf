# What a customer reads in the widget and on the chat page. Labels for staff are in web/static/phrases.js.
page:
  chat.new: {en: "New conversation", zh: "新对话"}
  chat.welcome: {en: "How can we help?", zh: "有什么可以帮您？"}
  chat.hint:
    en: "I am an automated assistant. Ask in your own words. Nothing is changed until you confirm it, and you can always ask for a person."
    zh: "我是智能客服，请直接说出您的问题。办理任何事项前都会先请您确认，您也可以随时要求转人工。"
  chat.automated: {en: "Automated assistant", zh: "智能客服自动回复"}
  chat.person: {en: "Talk to a person", zh: "转人工"}
  chat.messages: {en: "Messages", zh: "消息"}
  chat.write: {en: "Write a message", zh: "输入消息"}
  chat.attach: {en: "Attach a photo or a PDF", zh: "添加照片或 PDF"}
  chat.remove: {en: "Remove {name}", zh: "移除 {name}"}
  chat.thinking: {en: "Working on it…", zh: "正在处理…"}
  chat.step: {en: "1 step", zh: "1 个步骤"}
  chat.steps: {en: "{count} steps", zh: "{count} 个步骤"}
  chat.confirm: {en: "Confirm", zh: "确认"}
  chat.decline: {en: "Decline", zh: "不用了"}
  chat.item: {en: "Item {number}", zh: "第 {number} 项"}
  chat.confirmed: {en: "Confirmed", zh: "已确认"}
  chat.choices: {en: "Choose an answer", zh: "请选择"}
  chat.rate: {en: "Rate our help", zh: "评价本次服务"}
  chat.sources: {en: "Sources", zh: "信息来源"}
  chat.signedIn: {en: "You are signed in.", zh: "已确认您的身份。"}
  chat.withStaff:
    en: "This conversation is with our staff, who will reply here."
    zh: "已转接人工客服，工作人员会在这里回复。"
  chat.givenBack: {en: "You are talking to the assistant again.", zh: "已转回智能客服。"}
  chat.reconnecting: {en: "Reconnecting…", zh: "正在重新连接…"}
  chat.kept:
    en: "We have your message. The reply may take a little longer."
    zh: "消息已收到，回复可能稍有延迟。"
  chat.signedOut:
    en: "Your sign-in has expired. Please sign in on our site again. What you have typed is still here."
    zh: "登录已过期，请在本店网站重新登录。您输入的内容仍然保留。"

  widget.title: {en: "Chat", zh: "在线客服"}
  widget.open: {en: "Open the chat", zh: "打开在线客服"}
  widget.close: {en: "Close the chat", zh: "收起在线客服"}
  widget.unread: {en: "New messages: {count}", zh: "{count} 条新消息"}
  widget.withStaff: {en: "With our staff", zh: "已转人工"}
  widget.signIn: {en: "Please sign in on our site to chat.", zh: "请先在本店网站登录。"}
  widget.ended:
    en: "That conversation has ended. Your next message begins a new one."
    zh: "之前的对话已结束，发送消息即可开始新对话。"
  widget.closed:
    en: "For your privacy, that conversation is no longer shown here. Any news of it will come by email."
    zh: "为保护您的隐私，之前的对话不再显示。如有进展，我们会通过邮件通知您。"
  widget.restart:
    en: "Leave this conversation? You will no longer see it here. Whatever you have confirmed still goes ahead."
    zh: "要离开当前对话吗？之后这里将不再显示该对话，您已确认的事项会继续办理。"
  widget.stay: {en: "Stay", zh: "留在当前对话"}

  product.list: {en: "Products", zh: "商品"}
  product.from: {en: "From {price}", zh: "{price} 起"}
  product.inStock: {en: "In stock", zh: "有货"}
  product.soldOut: {en: "Sold out", zh: "缺货"}
  product.more: {en: "Details", zh: "查看详情"}
  product.ask: {en: "Tell me about {name}", zh: "介绍一下 {name}"}

  files.enlarge: {en: "Enlarge or shrink", zh: "放大或缩小"}
  files.save: {en: "Download {name}", zh: "下载 {name}"}
  facts.asOf: {en: "as of {time}", zh: "截至 {time}"}
  facts.conflict: {en: "{source} says “{value}”", zh: "{source}显示“{value}”"}

  word.yes: {en: "yes", zh: "是"}
  word.no: {en: "no", zh: "否"}
  word.send: {en: "Send", zh: "发送"}
  word.field: {en: "{name}: {value}", zh: "{name}：{value}"}
  word.agent: {en: "Assistant", zh: "智能客服"}
  word.staff: {en: "{name} · staff", zh: "{name} · 人工客服"}

  state.planned: {en: "Planned", zh: "已计划"}
  state.running: {en: "Under way", zh: "进行中"}
  state.waiting: {en: "Waiting", zh: "等待中"}
  state.skipped: {en: "Skipped", zh: "已跳过"}
  state.done: {en: "Done", zh: "已完成"}
  state.failed: {en: "Failed", zh: "失败"}
  state.queued: {en: "Queued", zh: "排队中"}
  state.awaiting_approval: {en: "Awaiting approval", zh: "待主管审批"}
  state.unknown: {en: "Outcome unknown", zh: "结果待核实"}
  state.refused: {en: "Refused by policy", zh: "不符合政策"}
  state.declined: {en: "Declined", zh: "已放弃"}
  state.rejected: {en: "Rejected", zh: "已驳回"}
  state.withdrawn: {en: "Withdrawn", zh: "已撤回"}
  state.replaced: {en: "Replaced", zh: "已被替换"}
  state.expired: {en: "Expired", zh: "已过期"}

  error.403: {en: "You do not have access to this.", zh: "您无权访问此内容。"}
  error.404: {en: "That was not found.", zh: "未找到该内容。"}
  error.409:
    en: "Too late: this has already been dealt with, or has changed."
    zh: "该事项已被处理或已发生变化，本次操作未生效。"
  error.413: {en: "That is too long. Please send it in parts.", zh: "内容过长，请分几次发送。"}
  error.429: {en: "That is a lot at once. Please try again {when}.", zh: "操作过于频繁，请{when}再试。"}
  error.network_limit:
    en: "The limit that everybody on your network shares has been reached. Please try again {when}, or sign in on our site."
    zh: "您所在网络的所有访客共用的限额已用完。请{when}再试，或在本店网站登录。"
  error.500: {en: "Something went wrong on our side.", zh: "我们这边出了点问题。"}
  error.503: {en: "The service is away just now. Please try again soon.", zh: "服务暂时不可用，请稍后再试。"}
  error.offline: {en: "There is no connection. Please try again.", zh: "网络连接失败，请重试。"}
