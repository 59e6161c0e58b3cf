# Never searched for.
filler: >
  a about after again all already also am an and any anybody anyone anything anyway are as at be
  because been before being both but by can cannot cant could couldnt did didnt do does doesnt doing
  dont each else even ever for from get gets getting give go going gonna got had has hasnt have
  havent having he hello help her here hey hi him his how i id if ill im in into is isnt it its ive
  just kindly know let like make many may maybe me might mine much must my need no not now of ok
  okay on one or our out please pls really say see shall she should so some someone something still
  such tell than thank thanks that thats the their them then there these they thing think this those
  to too u up us very wanna want was wasnt way we were what whatever whats when where whether which
  while who why will with wonder wondering wont would yes yet you your yours
  的 地 得 了 着 过 吗 嘛 呢 吧 啊 呀 哦 哈 啦 么 嗯 亲 我 你 您 他 她 它 我们 你们 他们
  咱们 我家 家 这 那 这个 那个 这些 那些 这样 那样 这款 那款 这边 这里 那里 这么 那么 个 一个 一下
  一些 一点 一 些 是 在 有 和 与 或 或者 还是 就 就是 都 也 还 还有 又 才 再 很 太 挺 比较
  非常 特别 把 被 给 让 对 向 从 跟 为 而 但 但是 不过 可是 因为 所以 如果 要是 的话 然后 而且
  请 请问 问 问问 问下 想 要 想要 我要 我想 需要 能 会 可 可以 能够 能否 能不能 可不可以 是不是
  有没有 是否 行 不 没 没有 不是 不能 不会 什么 啥 怎么 怎样 怎么样 怎么办 咋 咋办 如何 为什么 为啥
  哪 哪个 哪些 哪里 哪儿 谁 多少 几 回事 你好 您好 谢谢 麻烦 帮 帮忙 知道 告诉 看 看看 说 好 好像
  已经 现在 一直 总是 总 老是 老 到底 应该 该 去 来 下 上 里 后 之后 以后 时 时候 东西 顺便 另外
  一般 有人 一 呗 弄 了解 咨询

# Common in questions on any subject: they help to choose a passage, but hardly show that one fits.
vague: >
  ask available bought buy call case come day find good issue item keep kind long look name new
  option order possible problem product purchase put right time today take trouble try type use well work
  多久 多长时间 时间 几天 今天 昨天 明天 最近 问题 情况 产品 商品 订单 买 购买 用 使用 人 做 算 办 办理
  规则 规定 支持 不了 不到 突然 发现

# Ways to ask whether a shop has something. They are searched for, but hardly tell one topic from another.
asking: >
  accept allow carry deliver offer pay provide sell send ship stock support
  提供 卖 出售 接受 允许 支付 付款 付 发货 寄 送 服务
