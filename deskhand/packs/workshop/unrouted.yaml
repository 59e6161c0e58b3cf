# Model-written examples of what no skill is for. The classifier learns to abstain on them.
out_of_scope:
  - what's the weather tomorrow
  - book me a taxi
  - how much is a new car
  - order lunch for the team
  - I want a refund
  - renew the insurance
  - write me a poem
  - when is payday
  - 明天天气怎么样
  - 帮我订个外卖
  - 新车多少钱
  - 我要退款
  - 保险怎么续
  - 讲个笑话
not_a_request:
  - hello there
  - thanks a lot
  - the customer is waiting
  - he needs it by tonight
  - good morning
  - 你好
  - 谢谢
  - 客户在等
  - 车主比较着急
