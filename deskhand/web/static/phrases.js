// The phrases of the staff's pages: English, then Chinese. Those for customers are in wording/pages.yaml.

export const PHRASES = {
  "page.chat": ["Chat", "对话"],
  "page.inbox": ["Inbox", "待办"],
  "page.runs": ["Conversations", "对话记录"],
  "page.insights": ["Insights", "数据洞察"],

  "signIn.title": ["Sign in", "登录"],
  "signIn.out": ["Sign out", "退出"],
  "signIn.token": ["Token", "令牌"],
  "signIn.needed": ["Open this page by the link that you were given, or paste a token.", "请通过收到的链接打开本页，或粘贴令牌。"],
  "signIn.staffOnly": ["This page is for staff.", "本页面仅限工作人员使用。"],
  "signIn.asStaff": ["Staff sign in here", "工作人员登录"],
  "signIn.how": ["Whoever runs the shop can make one:", "商家可用以下命令生成令牌："],

  "error.401": ["Your sign-in has expired or is not valid.", "登录已过期或无效。"],

  "time.now": ["just now", "刚刚"],
  "time.soon": ["within a minute", "1 分钟内"],
  "word.guest": ["Guest", "访客"],
  "word.byStaff": ["(arranged by staff)", "（由工作人员代办）"],
  "word.plan": ["(a written plan)", "（预先写好的计划）"],

  "state.working": ["Working", "处理中"],
  "state.answered": ["Answered", "已答复"],
  "state.partial": ["Partly answered", "部分答复"],
  "state.needs_input": ["Needs input", "待补充信息"],
  "state.needs_confirmation": ["Needs confirmation", "待顾客确认"],
  "state.agreed": ["Agreed", "已同意"],
  "state.awaiting_report": ["Awaiting a report", "等待反馈"],
  "state.handed_off": ["With staff", "已转人工"],

  "chat.earlier": ["Conversations", "历史对话"],

  "files.title": ["Files", "附件"],

  "facts.title": ["Facts", "事实"],
};
