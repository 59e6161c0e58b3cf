gift_card:
  balance: {en: "Your gift card has {amount} left.", zh: "您的礼品卡余额为 {amount}。"}
  none: {en: There is no gift card in your account., zh: 您的账户中没有礼品卡。}
