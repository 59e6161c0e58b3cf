lab:
  missing: {en: "There is no {name}.", zh: "没有 {name}。"}
