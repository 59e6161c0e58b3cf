priority: 60
rules: ['\bredeem\b.*(<points>|\bpoints\b)', '兑换.*(<points>|积分)']
slots:
  points:
    description: how many points
    type: number
    mentions: points
    ask: {en: 'How many? For example, "500 points".', zh: 请问兑换多少积分？例如“500 积分”。}
steps:
  - {id: voucher, tool: redeem_points, args: {points: $slots.points}}
