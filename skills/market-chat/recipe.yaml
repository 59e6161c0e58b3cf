whole_message: true
priority: 40
rules:
  - '^(\W*\b(hi+|hello|hey|there|good (morning|afternoon|evening|night)|ok(ay)?|great|perfect|brilliant|lovely|awesome|cool|nice|many|for (the|your|that)|thanks?( you)?|(so|very) much|a lot|thx|cheers|(good)?bye|help))+\W*$'
  - '\b(how are you|who are you|what are you|what (can|do) you do|your name|are you (a |an )?(bot|robot|human|real|ai)|tell me (a joke|about yourself))\b[^,]{0,12}$'
  - '^(你好|您好|嗨|哈喽|在吗|[早晚]上好|好[的嘞滴吧]|太|非常|谢谢|多谢|感谢|再见|拜拜|[你您啦了呀啊,!。?~ ])+$|你是谁|你[能会](做|干)(什么|啥)|讲个笑话'
steps:
  - {id: chat, tool: chat_fallback}
examples:
  - nice to meet you
  - that was helpful
  - I am bored
  - that will be all
  - 今天心情不错
  - 辛苦了
