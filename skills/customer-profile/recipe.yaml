priority: 55
cautious: true
rules:
  - '\bmy (profile|account details)\b|\bmy <refund_to>|^how much <refund_to>|^what.*\bdefault address'
  - '(账户|我的)(信息|资料|余额)|默认地址是'
unless:
  - '<refund_to>.*<(order|product|category)>|<(order|product|category)>.*<refund_to>'  # that is about a return
steps:
  - {id: customer, tool: query_customer}
examples:
  - which email do you have on file for me
  - show the details saved on my account
  - what is my credit balance
  - how much <refund_to> is left
  - what address is on file for me
  - which phone number is on my account
  - what name do you have me under
  - 我账上还有多少余额
  - 我留的联系方式是什么
