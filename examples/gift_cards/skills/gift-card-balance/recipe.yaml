priority: 60
rules: ['\bgift ?cards?\b.*\b(balance|left)\b|\b(balance|left)\b.*\bgift ?cards?\b', '礼品卡.*(余额|多少)']
steps:
  - {id: card, tool: query_gift_card}
