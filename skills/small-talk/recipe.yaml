only_alone: true
rules:
  - '^(hi|hello|hey|good (morning|afternoon|evening))( there)?$'
  - '^(many )?(thanks?( you)?|thx|cheers)( (so|very) much| a lot| in advance)?$|^(good)?bye$'
  - '^(你好|您好|嗨|哈喽|在吗|在不在|早上好|晚上好|谢谢|多谢|感谢|再见|拜拜)[你您啦了呀啊哈]?$'
say:
  en: Glad to help. Ask me about an order, a product or a bundle at any time.
  zh: 很高兴为您服务。订单、商品或搭配方面的问题，随时可以问我。
