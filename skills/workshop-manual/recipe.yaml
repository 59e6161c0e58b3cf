priority: 30
cites: true
rules:
  - '\b(manuals?|bulletins?|procedure)\b|\bhow (do|to|should)\b|\bwhat does .* mean\b'
  - '\bwhat(''s| is) the (min|max|\w* ?limit|\w* ?torque|spec)'
  - '手册|技术通报|怎么(换|检查|判断|排查)|如何|什么意思|极限|标准值'
slots:
  query: {description: the question, quotes: true}
steps:
  - id: search
    tool: search_manuals
    args: {query: $slots.query}
examples:
  - what is the wear limit for <repair>
  - what should be checked first for a soft pedal
  - is there any guidance on <repair>
  - <repair>的磨损极限是多少
  - 有没有<repair>的检修方法
