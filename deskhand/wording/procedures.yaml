action:
  queued: {en: "**In the queue:** {what}.", zh: "**排队中**：{what}。"}
  awaiting_report: {en: "**Waiting for a report on** {what}.", zh: "**等待回报**：{what}。"}
