# Model-labelled: a language model wrote these messages and what they expect.
data: demo
pack: market
cases:
  - name: zh-market-backpack-within-budget
    turns:
      - {say: "想入一个上班背的双肩包，别超过两百五", skills: cross-border-shopping, says: [轻便防水双肩包, 不超过 ¥250, 估算], never_says: Daypack}
  - name: zh-market-material-refused
    turns:
      - {say: "给我挑个水壶吧，塑料的就别推了", says: Stainless Steel Water Bottle, never_says: Botol minum plastik}
  - name: zh-market-one-platform
    turns:
      - {say: "qinghe 上有什么马克杯", tools: {item_search: {platform: qinghe}}, says: 手工陶瓷马克杯, never_says: Stoneware}
  - name: zh-market-destination
    turns:
      - {say: "我人在新加坡，想买盏台灯", says: [寄往新加坡, Desk Lamp]}
  - name: zh-market-budget-too-low
    turns:
      - {say: "十块钱以内的耳机有吗", says: 没有找到, never_says: 长续航}
  - name: zh-market-not-stocked
    turns:
      - {say: "我想买一艘皮划艇", tools: web_search, says: [没有找到, 没有开通]}
  - name: zh-market-usual-prices
    turns:
      - {say: "现在双肩包大概都卖什么价？", skills: category-question, says: [样本, 中位数]}
  - name: zh-market-outside-fact
    turns:
      - {say: "海淘个人免税额度是多少？", skills: outside-fact, says: 没有开通}
  - name: zh-market-thanks
    turns:
      - {say: "好嘞，太感谢了", tools: chat_fallback, never_says: 为您查找}
  - name: zh-market-change-of-mind
    turns:
      - {say: "看看连衣裙", says: [亚麻连衣裙, Gaun katun]}
      - {say: "亚麻的容易皱，不要亚麻", says: Gaun katun, never_says: 亚麻连衣裙}
  - name: zh-market-remembered-dislike
    customer: c1001
    turns:
      - {say: "记一下，我从来不买皮的东西", says: 已记住}
      - {say: "帮我找个旅行套装", says: 旅行, never_says: Full Grain Leather}
  - name: zh-market-compound-budget-material-and-taste
    turns:
      - {say: "想买便宜又抗造的旅行三件套，预算300，不要塑料的，喜欢小众一点的", says: [不超过 ¥300, 帆布旅行三件套], never_says: [分装瓶, Refillable Bottles, Full Grain]}
  - name: zh-market-compound-rating-and-platform
    turns:
      - {say: "蓝牙耳机，评分至少4.3，harborcart 的不看，寄到日本", says: [寄往日本, 无线蓝牙耳机], never_says: [Kopfhörer, Noise Cancelling]}
  - name: zh-market-compound-brand-and-requirement
    turns:
      - {say: "要个背包，一定得是帆布的，Halmwerk 这个牌子不要，五百以内", says: [Tas ransel kanvas, 不超过 ¥500], never_says: [Laptop Sleeve, Hiking Backpack]}
  - name: zh-market-compound-colour-and-place
    turns:
      - {say: "登山用的防水背包，寄到澳大利亚，六百块以内，黑色的就算了", says: [寄往澳大利亚, 不超过 ¥600, 28 L Green], never_says: 28 L Black}
