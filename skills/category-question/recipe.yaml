whole_message: true
priority: 30
rules:
  - '\bprice (range|band|level)s?\b|\b(typical|usual|average|normal|going|fair|reasonable) (price|cost|rate)s?\b|\bbuying guide\b|\b(overview of|tell me about)\b'
  - '\bhow much (do|does|is|are|should|would|will)\b|\bwhat (do|does|would)\b.*\b(cost|go for|sell for)\b|\b(what|which)( \w+){0,3} (brands|materials)\b'
  - '\b(what|things)\b.*\b(look (out )?for|consider|watch out|pay attention)\b|\bhow (do i|to|should i) (choose|pick)\b|\b(what|which)\b.*\b(best.?sell\w+|sells? best)'
  - '什么价|价格(带|区间|范围|分布|水平)|行情|均价|(一般|大概|通常|平均|大约|都)[要卖是]?多少钱|多少钱[一?吗呢啊]|多少钱$|怎么[选挑]|如何(挑|选)|选购|[要该]注意(什么|哪些|啥)|(哪些|什么|啥)(品牌|牌子|材质)|卖得最?好'
unless:
  - '\b(under|below|within|at most|budget)\b.{0,8}\d|\b(dut(y|ies)|customs|tariffs?|vat|exchange rate|yourself)\b|以内|不超过|预算|关税|汇率|免税'
slots:
  question: {description: the shopper's question, quotes: true}
steps:
  - {id: card, tool: category_insight, args: {category: $slots.question}}
  - {id: chat, tool: chat_fallback, depends_on: [card]}
examples:
  - what are backpacks going for these days
  - what should I know before buying a tent
  - give me a feel for the market in headphones
  - 耳机这个品类怎么样
  - 介绍一下背包的市场情况
