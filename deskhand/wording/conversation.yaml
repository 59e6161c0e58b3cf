memory:
  kept: {en: "I will remember that you care about {what}.", zh: "已记住您的偏好：{what}。"}
  dropped: {en: "I will no longer go by {what}.", zh: "已删除您的偏好：{what}。"}
  used: {en: "Where it applies, I went by what you told me before: {what}.", zh: "在适用之处参考了您之前提到的偏好：{what}。"}
  list: {en: "I remember that you care about {what}.", zh: "我记得您的偏好：{what}。"}
  empty: {en: I have no preferences saved for you., zh: 我没有保存您的任何偏好。}
  cleared: {en: I have deleted your saved preferences., zh: 已删除您的全部偏好。}

react:
  no_model:
    en: I cannot work that out by myself just now. You can ask for a person.
    zh: 这个问题我暂时无法自行判断，您可以要求转人工。
  or_a_person:
    en: If that does not help, you can ask for a person.
    zh: 如果仍未解决，您可以要求转人工。
  gave_up:
    en: I could not find an answer to that. You can ask for a person.
    zh: 我没有找到答案，您可以要求转人工。

tool:
  react: {en: work it out, zh: 分析问题}

reply:
  unfinished:
    en: I could not get to the end of your message. Please ask for the rest again.
    zh: 您的消息我没能全部处理完，其余的请再问一次。
  cited: {en: "Source: {pages}", zh: "来源：{pages}"}
  page: {en: "“{title}”", zh: "《{title}》"}
  section: {en: "“{title}”, under “{section}”", zh: "《{title}》“{section}”"}
  missed_twice: {en: "Sorry, I am not getting this right.", zh: 抱歉，我没能理解您的需求。}

handover:
  discarded: {en: "{name} discarded the agent's draft, so the customer still needs an answer.", zh: "{name} 放弃了智能客服的草稿，客户仍在等待回复。"}
  asked: {en: "Their last messages: {said}.", zh: "客户最近的消息：{said}。"}
  missed: {en: The agent did not understand them twice in a row., zh: 智能客服连续两次未能理解客户。}
  undelivered:
    en: "A reply could not be delivered by {channel}, so the customer has not seen it. Cause: {cause}"
    zh: "有一条回复未能通过 {channel} 送达，客户没有看到。原因：{cause}"
  requests: {en: "Still open: {requests}.", zh: "尚未办结：{requests}。"}

source:
  records: {en: your account, zh: 您的账户}
