priority: 60
rules:
  - '\b(opening|business|office|working|store|shop|your) hours\b|\b(opening|closing) times?\b|\b(when|what time) (do|are) you (open|closed?)( today| tomorrow| on \w+days?)?$|\bare you (open|closed)( now| today| tomorrow| (on |at )?(the )?(\w+days?|weekends?))?$'
  - '(营业|上班|服务|客服)时间|(你们|客服|^)(几点|什么时候)(开门|关门|上班|下班|营业)'
slots:
  query: {description: the question, quotes: true}
steps:
  - id: hours
    tool: query_hours
    args: {query: $slots.query}
