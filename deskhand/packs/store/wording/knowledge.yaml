tool:
  search_knowledge: {en: search the help pages, zh: 查询帮助文档}

source:
  knowledge: {en: the help pages, zh: 帮助文档}

knowledge:
  section:
    en: "From “{title}”, under “{section}”:"
    zh: 《{title}》的“{section}”一节写道：
  document:
    en: "From “{title}”:"
    zh: 《{title}》写道：
  nothing:
    en: I found nothing about that in our help pages. You can put it another way, or ask for a person.
    zh: 帮助文档里没有找到相关内容。您可以换个说法，也可以要求转人工。
