# What a transcript shows where the customer pressed a button.
button:
  confirm: {en: Confirm, zh: 确认}
  decline: {en: Decline, zh: 不用了}
