card:
  opening: {en: "**{category}**, from a sample of {count} in our listings.", zh: "**{category}**（样本：{count} 件商品）。"}
  small: {en: That is too few to go by with confidence., zh: 样本较少，仅供参考。}
  bands:
    en: "Prices before shipping and duty: low {a}–{b}, middle {b}–{d}, high {d}–{e}. The median is {c}."
    zh: 价格带（不含运费和税费）：低 {a}–{b}，中 {b}–{d}，高 {d}–{e}，中位数 {c}。
  brands: {en: "Brands with the most listings: {brands}.", zh: "商品最多的品牌：{brands}。"}
  brand: {en: "{name} ({count})", zh: "{name}（{count} 件）"}
  sellers: {en: "Best sellers: {items}.", zh: "销量最高：{items}。"}
  seller: {en: "“{title}” ({platform}, {price}, {sold} sold)", zh: "“{title}”（{platform}，{price}，已售 {sold}）"}
  no_sales: {en: "The listings give no sales figures. The best rated: {items}.", zh: "没有销量数据。评分最高：{items}。"}
  rated: {en: "“{title}” ({platform}, {price}, rated {rating})", zh: "“{title}”（{platform}，{price}，评分 {rating}）"}
  traits: {en: "Materials and features to compare: {traits}.", zh: "可比较的材质和功能：{traits}。"}
  trait: {en: "{name} ({count}, median {median})", zh: "{name}（{count} 件，中位数 {median}）"}
  tip: {en: "In general: {tip}", zh: "一般建议：{tip}"}
  none: {en: "I have no listings of {category} to go by.", zh: "没有{category}的商品数据可供分析。"}
  which: {en: I could not tell which kind of goods you mean., zh: 我没能判断您问的是哪类商品。}

tip:
  clothing: {en: "go by measurements, since sizes differ between countries.", zh: 各国尺码不同，请按实际尺寸选择。}
  shoes: {en: "go by the length in centimetres, since sizes differ between countries.", zh: 各国鞋码不同，请按脚长选择。}
  bags: {en: "check the dimensions, the zips and the stitching of the straps.", zh: 留意尺寸、拉链和肩带做工。}
  jewellery: {en: check the base metal as well as the plating., zh: 除了镀层，还要看底材。}
  beauty: {en: check the ingredients and the expiry date., zh: 留意成分和保质期。}
  electronics: {en: "check the plug, the voltage and whether the warranty holds in your country.", zh: 确认插头、电压以及保修是否适用于您所在地区。}
  appliances: {en: check the plug and the voltage., zh: 确认插头和电压。}
  furniture: {en: "check the dimensions and the weight, which drives the cost of shipping.", zh: 留意尺寸和重量，运费主要取决于重量。}
  kitchen: {en: check that it is made for contact with food., zh: 确认材质可接触食品。}
  toys: {en: check the age range and any small parts., zh: 留意适用年龄和小零件。}
  food: {en: check that it may be imported where you live., zh: 确认所在地区是否允许进口。}
  other: {en: check the material and the dimensions before you compare prices., zh: 比价之前先确认材质和尺寸。}
