priority: 30
advice: true
rules:
  - '\b(compa[ri]\w+|differ\w*|vs|versus|stack up|side by side|pros and cons|torn between)\b'
  - '\b(which|what)\b.*\b(better|best|one|should i|pick|choose|suits?|recommend)\b.*<product>.*<product>'
  - '\bwhich\b.*\b(better|(is|has) \w+er|should i (get|buy|pick|choose))\b|\b(the better|better than|(choose|pick|decide|deciding|choosing) between)\b'
  - '<product>( <category>)? or (the |an? )?<product>'
  - '对比|比较(?![好大小多少便贵高低适喜])|比一?比|比一?下|相比|比起来|区别|差别|差异|差在哪|有[什啥]么?不同|哪[个款一][款个]?(更|比较)?(好|强|值|适合|合适|划算)|选哪|买哪|怎么选|二选一|更好的|纠结'
  - '<product> ?还是 ?<product>|<product> ?[和跟与] ?<product> ?(比|哪)'
unless:
  - '^(?!.*<product>).*(\bwhich <category>|哪[个款]<category>|<category>哪)'
slots:
  product_a:
    description: a product's name
    mentions: product
    ask: &which
      en: Which two products would you like me to compare?
      zh: 请问您想对比哪两款商品？
  product_b:
    description: the other's name
    mentions: product
    ask: *which
  preferences:
    description: the intended use
    type: list
    mentions: need
gives: {product: pick}
steps:
  - id: compare
    tool: compare_products
    args:
      product_a: $slots.product_a
      product_b: $slots.product_b
      preferences: $slots.preferences
