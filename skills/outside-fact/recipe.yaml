whole_message: true
priority: 20
rules:
  - '^(what|who|when|where|why|how|is|are|does|do|did|can|will|am i|may i)\b|\b(search the web|look up|google)\b'
  - '是什么|什么是|什么意思|为什么|是多少|是谁|多久|什么时候|区别|怎么(办|算|洗|用|保养)|天气|汇率|政策|规定|免税额|[能可].{0,8}(飞机|海关|入境)|(安全|有毒|合法|靠谱)吗|[交收缴].{0,2}税'
unless:
  - '\b(recommend|suggest|find|show me|looking for|i need|i want|(can|could|should) i (buy|get)|(can|could) you|do you (have|sell)|(is|are) there (an?|any|some)|(what|how) about|what have you|(has|have) \w+ got|does \w+ (sell|stock|carry)|cheap\w*|best|an? good|some good|budget)\b|\b(under|below|within|less than) .{0,3}\d'
  - '推荐|想[买要]|帮我[找挑选]|以内|预算|不超过'
slots:
  question: {description: the shopper's question, quotes: true}
steps:
  - {id: web, tool: web_search, args: {query: $slots.question}}
  - {id: chat, tool: chat_fallback, depends_on: [web]}
examples:
  - the duty-free allowance in Canada
  - tell me whether lithium batteries may be posted
  - explain the difference between nylon and polyester
  - 充电宝可以带上飞机吗
  - 查一下日本的海关规则
