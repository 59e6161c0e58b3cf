# Words of a request that say nothing about the thing that is wanted.
>
  able above absolutely actually advice along alternative alternatives always amazing anymore anywhere
  approximately aren around available away awesome bad basic believe below better between bit brand
  brands budget buy buying came care certainly cheers choice choices choose colour colours color
  colors come comes compare considering cost costing costs country couple currently customs daily day
  days decent definitely deliver delivered delivery didn doesn dollar dollars don due during duties
  duty easy either enough especially essential etc every everything exactly expect fairly fancy far
  feel few find finding fine first fit fits following free friend friends gear generally goes good
  goods great guess hmm hold holds hope hoping hunting ideal ideally idea ideas import imported
  include included includes including instead interested isn item items keep keeps kind kinds landed
  last least less limit list listing listings live ll long longer look looking looks lot lots love
  lovely loves made mainly makes marketplace marketplaces match matches material materials matter max
  maximum meant mind minimum money month more most mostly near needed needs new next nice nor off
  often old once ones only option options order other others otherwise over overall own pack pair
  pairs people per perfect perhaps person pick picks piece pieces place planning platform platforms
  plus possible possibly prefer preferably preference preferred prefers price priced prices probably
  product products proper purchase put quality quite range rated rather rating ratings re real
  reasonable reasonably recommend recommendation recommendations recommended remember replace required
  review reviews right roughly rush same search searching seller sellers selling send sent several
  ship shipped shipping ships shop shopping show similar site sites size sold somebody somewhere soon
  sorry sort spend star stars store stuff style suggest suggestion suggestions suitable super sure
  take tax taxes things though through time today together tomorrow tops total totally try trying two
  type types under until use used useful using usual usually value various ve wanted wants wear
  wearing week weekend well whole wish within won work works worth year years steer couldn pay paying
  shouldn sub wouldn afford allowed coloured colored apart appreciate appreciated brilliant cope done
  excellent fantastic fed future helpful helping reference sick stay stock tired wonderful
  好嘞 好的 太好了 感谢 多谢 辛苦 就算 容易 记一下 上有 就别 那就 能放 想换 想买个 同学 同事 千万 千万别 任何
  受不了 手头 介意 推荐 点儿 有点 想买 想要 想找 我要 我想 要买 购买 入手 找找 帮我 帮忙 给我 看看 看下 请问 麻烦
  谢谢 你好 您好 有没有 有什么 什么 哪些 哪个 哪款 怎么 可以 能不能 需要 希望 打算 准备 考虑 喜欢 偏好 偏爱 记住
  以后 平时 经常 通常 比较 特别 非常 稍微 尽量 最好 必须 只要 就行 就好 即可 都行 还是 或者 而且 但是 不过 另外
  还有 还要 也要 要求 别的 其他 适合 合适 用来 用于 使用 好用 实用 不错 好点 好一点 预算 价格 价位 价钱 总价 到手
  到手价 运费 关税 税费 含税 以内 之内 以下 以上 左右 不超过 最多 最高 上限 控制 材质 材料 做的 颜色 款式 品牌
  牌子 平台 商品 产品 用品 物品 质量 评分 评价 自己 朋友 我们 我家 送给 寄到 这个 那个 那种 这种 之类 最近 现在
  今天 出门 时候 太贵 再来 换成 改成 选择 挑选 搜索 海淘 跨境 比价 对比 我用 我不 多少 太大 那些 这些 随便 都可以
  没关系 无所谓 限制 分别 看到
