# Besides the ISO codes. Where a sign has several meanings, the destination's is taken, or else the first.
currencies:
  USD: us$, us dollars, dollar, dollars, buck, bucks, 美元, 美金, 美刀, 刀
  USD CAD AUD NZD SGD HKD: $
  CNY: rmb, yuan, kuai, 人民币, 元人民币, 块人民币, 元, 块, 块钱
  CNY JPY: ¥
  JPY: yen, 日元, 日币, 円
  EUR: €, euro, euros, 欧元, 欧
  GBP: £, pound, pounds, quid, 英镑, 镑
  CAD: c$, ca$, canadian dollars, 加元, 加币
  AUD: a$, au$, australian dollars, 澳元, 澳币
  SGD: s$, singapore dollars, 新币, 新元, 新加坡元
  HKD: hk$, hong kong dollars, 港币, 港元
  TWD: nt$, ntd, taiwan dollars, 台币, 新台币
  KRW: ₩, won, 韩元
  INR: ₹, rupees, 卢比
  IDR: rp, rupiah, 印尼盾
  THB: ฿, baht, 泰铢
  VND: ₫, dong, 越南盾
  MYR: rm, ringgit, 马币, 令吉, 林吉特
  PHP: ₱, philippine pesos
  MXN PHP CLP COP ARS: peso, pesos, 比索
  MXN: mx$, mexican pesos, 墨西哥比索
  CLP: chilean pesos, 智利比索
  COP: colombian pesos, 哥伦比亚比索
  BRL: r$, reais, 雷亚尔
  CHF: francs, 瑞郎
  RUB: ₽, roubles, rubles, 卢布

# Besides every country's name in English and Chinese.
countries:
  US: us, usa, u.s, america, states, new york, california, los angeles, texas, 纽约, 加州, 洛杉矶
  GB: uk, u.k, britain, england, scotland, wales, london, 伦敦
  CN: beijing, shanghai, shenzhen, guangzhou, 国内, 大陆, 北京, 上海, 深圳, 广州, 杭州, 成都
  HK: hong kong, 香港, 中国香港
  MO: macau, macao, 澳门, 中国澳门
  TW: taipei, 台北, 中国台湾
  JP: tokyo, osaka, 东京, 大阪
  KR: korea, seoul, 首尔
  AU: sydney, melbourne, 澳洲, 悉尼, 墨尔本
  CA: toronto, vancouver, 多伦多, 温哥华
  DE: berlin, munich, 柏林
  FR: paris, 巴黎
  ES: madrid, barcelona
  NL: holland, amsterdam
  TH: bangkok, 曼谷
  ID: jakarta, 印尼
  MY: kuala lumpur, 大马
  AE: uae, dubai, 阿联酋, 迪拜
  TR: turkey

# Marketplaces that shoppers name, whether or not their listings have been imported.
platforms:
  aliexpress: 速卖通, ali express
  amazon: 亚马逊
  ebay: 易贝
  etsy: etsy
  jd: 京东
  lazada: 来赞达
  mercadolibre: mercado libre, 美客多
  pinduoduo: 拼多多
  rakuten: 乐天
  shein: 希音
  shopee: 虾皮
  taobao: 淘宝
  temu: temu
  tmall: 天猫
  walmart: 沃尔玛
