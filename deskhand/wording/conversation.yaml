memory:
  kept: {en: "I will remember that you care about {what}.", zh: "已记住您的偏好：{what}。"}
  dropped: {en: "I will no longer go by {what}.", zh: "已删除您的偏好：{what}。"}
  used: {en: "I went by what you told me before: {what}.", zh: "已参考您之前提到的偏好：{what}。"}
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
