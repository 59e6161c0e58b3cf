# What the engine says, whatever the pack. A pack's own wording adds to this and overrides it.
word:
  shop: {en: the shop, zh: 店铺}
  "yes": {en: "yes", zh: 是}
  "no": {en: "no", zh: 否}

reply:
  field: {en: "{name}: {value}", zh: "{name}：{value}"}
  quote: {en: "“{words}”", zh: "“{words}”"}
  advice: {en: "**Our suggestion:** {advice}", zh: "**建议**：{advice}"}
  nothing_to_do:
    en: There turned out to be nothing to do.
    zh: 没有需要处理的事项。
  chain:
    en: Because I could not {at}, I did not go on to {rest}.
    zh: 由于未能{at}，我没有继续{rest}。
  chain_off:
    en: Since that did not go ahead, I did not go on to {rest}.
    zh: 该事项没有办理，因此我没有继续{rest}。
  budget:
    en: "I reached the limit for one request before I could {rest}. Please ask for that separately."
    zh: 本次请求已达到处理上限，还没来得及{rest}，请单独再问一次。
  left_over:
    en: I could not fit everything into one request. Please ask for the rest separately.
    zh: 一次没能处理全部内容，其余的请单独再问。
  unhandled:
    en: "I could not handle this part: {parts}. Please put it another way, or ask for a person."
    zh: 这部分我没能处理：{parts}。请换个说法，或要求转人工。
  unhandled_part:
    en: There is a part of your message that I cannot help with. You can ask for a person.
    zh: 您的消息中有一部分我无法处理，您可以要求转人工。
  out_of_scope:
    en: Sorry, I can't help with that, or I have not understood it.
    zh: 抱歉，这个问题我帮不上忙，也可能是我没理解。
  offer:
    en: Please put it another way, or ask for a person.
    zh: 请换个说法，或要求转人工。
  vague:
    en: Could you tell me a little more about what you need?
    zh: 能再具体说说您的需求吗？
  left_to_staff:
    en: Our staff have this conversation, so I have not acted on that. They can see your answer, and will reply here.
    zh: 当前对话已转给人工客服，所以我没有执行这项操作。工作人员能看到您的选择，会在这里回复您。
  handed_off:
    en: I have passed this to a member of staff, who will reply here.
    zh: 已为您转接人工客服，工作人员会在这里回复您。
  failed:
    en: Sorry, something went wrong on our side and I could not finish. Please try again.
    zh: 抱歉，我们这边出了点问题，没能处理完。请稍后再试。
  held: {en: "Thank you. A member of staff will answer you here.", zh: 已收到，工作人员会在这里回复您。}
  away:
    en: "Our staff are away just now, and will be back on {day} at {time} ({zone})."
    zh: 现在是非工作时间，人工客服将于{day} {time}（{zone}）上线。
  hours: {en: "Our hours: {hours}", zh: "服务时间：{hours}"}

guide:
  menu: {en: "What would you like to do?", zh: 请问您想办理什么？}
  menu_about: {en: "What would you like to do about {subject}?", zh: "关于{subject}，您想怎么处理？"}
  unsure: {en: I want to be sure that I have understood., zh: 我想先确认一下您的意思。}
  labelled: {en: "{label} ({subject})", zh: "{label}（{subject}）"}
  page: {en: "Read “{heading}”", zh: "查看“{heading}”"}
  more: {en: "The list leaves out {n} more; you can name one of those too.", zh: "另有 {n} 项未列出，也可以直接告诉我。"}
  unread: {en: "Sorry, I did not follow that.", zh: 抱歉，我没看明白。}
  pick: {en: "Please pick one of these, or ask for a person.", zh: 请从下面选择一项，也可以要求转人工。}
  not_on_offer: {en: That choice is no longer on offer., zh: 这个选项已失效。}
  dropped: {en: "All right, I will leave that.", zh: 好的，那就先不处理了。}
  one_at_a_time:
    en: I will take one thing at a time, so please ask for the rest afterwards.
    zh: 我们先处理一件，其余的请稍后再告诉我。
  ignored: {en: "I could not take {parts} into account.", zh: "我没能考虑{parts}这一点。"}
  remark:
    en: "If you also need help with {parts}, tell me more, or ask for a person."
    zh: 如果{parts}也需要处理，请再具体说说，或要求转人工。
  nothing_done: {en: "Nothing has been done yet.", zh: "目前还没有办理。"}
  drop: {en: "Do not do it", zh: "不办了"}
  drop_all: {en: "Do none of these", zh: "都不办了"}
  change: {en: "Change something", zh: "修改内容"}
  go_ahead: {en: "Go ahead as shown", zh: "按以上内容办理"}
  go_ahead_only: {en: "Go ahead only with {what}", zh: "只办理：{what}"}
  no_page: {en: "I found nothing about that in our help pages.", zh: "帮助文档里没有找到相关内容。"}

step:
  unavailable:
    en: "I could not {task}: {source} is unavailable at the moment."
    zh: "{source}暂时不可用，未能{task}。"
  invalid:
    en: "I could not {task}: a detail that it needs is missing or not valid."
    zh: 所需的信息缺失或无效，未能{task}。
  error:
    en: "I could not {task}: something went wrong on our side."
    zh: 我们这边出了点问题，未能{task}。
  cut:
    en: (This result was too long and has been cut.)
    zh: （结果过长，已截断。）

evidence:
  conflict:
    en: "**Our records disagree on the {field}:** {versions}."
    zh: "**{field}的记录不一致**：{versions}。"
  version: {en: "{source} says “{value}” (as of {at})", zh: "{source}显示“{value}”（截至 {at}）"}
  authority: {en: "We go by {source}.", zh: "以{source}为准。"}
  recency: {en: "We go by {source}, which is more recent.", zh: "以较新的{source}记录为准。"}
  open: {en: I cannot tell which is right., zh: 暂时无法判断哪个准确。}
  bases:
    en: "The {field} is given on different bases: {versions}."
    zh: "{field}有不同的口径：{versions}。"
  basis: {en: "{value}, {basis}", zh: "{value}，{basis}"}

basis:
  with_tax: {en: with tax, zh: 含税}
  without_tax: {en: without tax, zh: 不含税}
