mail:
  subject: {en: About your request, zh: 关于您的申请}
  how_to_confirm:
    en: To confirm, reply to this email with “yes”.
    zh: 如需确认，请直接回复本邮件并写上“确认”。
  or_on_the_page: {en: "Or answer on this page:", zh: 也可以在此页面办理：}
  automated:
    en: This reply is automated. You can ask for a person at any time.
    zh: 本邮件由智能客服回复，您可以随时要求转人工。
  not_read: {en: "Sorry, I could not read your email.", zh: 抱歉，我无法读取您的邮件。}
  too_long: {en: "Sorry, your email is too long for me to answer.", zh: 抱歉，您的邮件太长，我无法处理。}
  not_looked_up: {en: "Sorry, our order system is unavailable at the moment.", zh: 抱歉，订单系统暂时无法访问。}
  answered:
    en: Thank you. We have your answer, and will tell you the outcome by email.
    zh: 已收到您的答复，办理结果将通过邮件告知您。
  closed:
    en: This offer is no longer open. If you need anything else, reply to our email.
    zh: 此方案已不再等待确认。如有其他需要，请回复我们的邮件。
  link_expired:
    en: This link is no longer valid. Please reply to our email instead.
    zh: 此链接已失效，请直接回复我们的邮件。

  # For staff.
  unreadable:
    en: "A mail could not be read. Its sender is {sender}, and it is in the mailbox: {place}."
    zh: "有一封邮件无法读取。发件人：{sender}；邮箱中的位置：{place}。"
  overlong:
    en: "A mail from {sender} is too long for the agent. It is in the mailbox: {place}."
    zh: "{sender} 的来信太长，智能客服无法处理。邮箱中的位置：{place}。"
  shop_away:
    en: "A mail from {sender} was not answered, because the shop could not be reached. It is in the mailbox: {place}."
    zh: "因无法连接店铺，{sender} 的来信未能答复。邮箱中的位置：{place}。"
  too_many:
    en: "{sender} has sent more mails than the agent answers in a day, so this one has had no reply. It is in the mailbox: {place}."
    zh: "{sender} 的来信已超过智能客服每日的回复上限，这一封尚未回复。邮箱中的位置：{place}。"
