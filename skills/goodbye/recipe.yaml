priority: 10
only_alone: true
cautious: true
rules:
  - '^(ok(ay)? )?(good ?)?(bye|night)( bye| for now)?$|^see y(ou|a)( later| soon)?$'
  - '^(好的?|嗯+|哦+|ok|行|那|亲|谢谢)*(再见|拜拜|晚安)+[啦了呀啊哈哦亲]*$'
say:
  en: Goodbye, and thank you for contacting {shop}.
  zh: 再见，感谢您联系{shop}。
