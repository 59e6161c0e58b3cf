# Everything that the store says. A name in braces is filled from a recorded fact.
reply:
  offer:
    en: I can look up orders, parcels and warranties, compare or suggest products, and put bundles together. You can also ask for a person.
    zh: 我可以查询订单、物流和保修，对比或推荐商品，也可以搭配套装。您也可以要求转人工。

tool:
  query_order: {en: look up the order, zh: 查询订单}
  query_logistics: {en: track the parcel, zh: 查询物流}
  query_payment: {en: check the payment, zh: 查询支付记录}
  check_stock: {en: check the stock, zh: 查询库存}
  check_warranty: {en: check the warranty, zh: 查询保修}
  get_current_time: {en: check the time, zh: 查询时间}
  recommend_product: {en: suggest a product, zh: 推荐商品}
  compare_products: {en: compare the products, zh: 对比商品}
  recommend_bundle: {en: put a bundle together, zh: 搭配套装}

source:
  orders: {en: the order system, zh: 订单系统}
  carrier: {en: the carrier, zh: 快递公司}
  payments: {en: the payment ledger, zh: 支付系统}
  catalogue: {en: the catalogue, zh: 商品目录}
  clock: {en: the clock, zh: 时钟}

field:
  status: {en: order's status, zh: 订单状态}
  parcel_status: {en: parcel's status, zh: 包裹状态}
  price: {en: price, zh: 价格}
  total: {en: total, zh: 总额}
  in_stock: {en: stock, zh: 库存}

status:
  pending: {en: pending, zh: 待发货}
  shipped: {en: shipped, zh: 已发货}
  delivered: {en: delivered, zh: 已签收}
  cancelled: {en: cancelled, zh: 已取消}
  awaiting_pickup: {en: awaiting pickup, zh: 待揽收}
  picked_up: {en: picked up, zh: 已揽收}
  in_transit: {en: in transit, zh: 运输中}
  out_for_delivery: {en: out for delivery, zh: 派送中}

order:
  several: {en: "{name} × {n}", zh: "{name} × {n}"}
  pending:
    en: "Order **{order}** ({items}, {total}) is pending: it has not been sent yet."
    zh: 订单 **{order}**（{items}，{total}）待发货。
  shipped:
    en: Order **{order}** ({items}, {total}) is marked as shipped.
    zh: 订单 **{order}**（{items}，{total}）已发货。
  delivered:
    en: Order **{order}** ({items}, {total}) has been delivered.
    zh: 订单 **{order}**（{items}，{total}）已签收。
  delivered_on:
    en: Order **{order}** ({items}, {total}) was delivered on {day}.
    zh: 订单 **{order}**（{items}，{total}）已于 {day}送达，已签收。
  cancelled:
    en: Order **{order}** ({items}, {total}) has been cancelled.
    zh: 订单 **{order}**（{items}，{total}）已取消。
  tracking: {en: "Its tracking number is {number}.", zh: "运单号 {number}。"}
  unknown:
    en: I cannot find order {order} in your account. Please check the number.
    zh: 在您的账户中没有找到订单 {order}，请核对订单号。
  guest:
    en: I cannot find order {order}. Please sign in so that I can see your orders.
    zh: 没有找到订单 {order}。请先登录，我才能查看您的订单。
  syncing:
    en: "The state of order {order} is not known yet: the order system is still syncing it. Please ask again later."
    zh: 订单 {order} 的状态暂时未知：订单系统仍在同步，请稍后再问。

parcel:
  state:
    en: "{carrier} reports parcel {number} as {status}, as of {at}."
    zh: "{carrier}显示包裹 {number} {status}（截至 {at}）。"
  location: {en: "Last location: {place}.", zh: "最新位置：{place}。"}
  expected: {en: "It is expected on {day}.", zh: "预计 {day}送达。"}
  scan: {en: "{at}: {status}, {place}", zh: "{at} {status}，{place}"}
  unknown:
    en: I cannot find parcel {number} in your account. Please check the number.
    zh: 在您的账户中没有找到运单 {number}，请核对运单号。
  no_scans:
    en: I have no record from the carrier for parcel {number}.
    zh: 暂时没有运单 {number} 的物流记录。

payment:
  paid:
    en: You paid {paid} for order **{order}**, and nothing has been refunded.
    zh: 订单 **{order}** 已支付 {paid}，没有退款记录。
  refunded:
    en: You paid {paid} for order **{order}**, and {refunded} has been refunded.
    zh: 订单 **{order}** 已支付 {paid}，已退款 {refunded}。

warranty:
  covered:
    en: The {name} in order **{order}** is under warranty until {until} ({months} months from delivery).
    zh: 订单 **{order}** 的 {name}在保修期内，保修至 {until}（自签收起 {months} 个月）。
  ended:
    en: "The {name} in order **{order}** is out of warranty: its {months} months expired on {until}."
    zh: 订单 **{order}** 的 {name}已过保修期：{months} 个月的保修已于 {until}到期。
  not_begun:
    en: The {months}-month warranty of the {name} in order **{order}** begins on delivery.
    zh: 订单 **{order}** 的 {name}尚未签收，{months} 个月的保修自签收起算。
  undated:
    en: The {name} in order **{order}** has a {months}-month warranty, but I have no delivery date to count from.
    zh: 订单 **{order}** 的 {name}保修 {months} 个月，但没有签收日期，无法确定是否在保。
  cancelled:
    en: Order **{order}** was cancelled, so its {name} has no warranty.
    zh: 订单 **{order}** 已取消，{name}没有保修。

clock:
  now: {en: "It is {now} at the shop ({zone}).", zh: "店铺当前时间是 {now}（{zone}）。"}

product:
  name: {en: Product, zh: 商品}
  variant: {en: Variant, zh: 规格}
  point: {en: "{spec} ({value})", zh: "{spec}（{value}）"}
  unknown: {en: "I cannot find “{name}” in our catalogue.", zh: "商品目录中没有找到“{name}”。"}
  which: {en: "Which do you mean by “{name}”: {choices}?", zh: "您说的“{name}”是指 {choices}？"}
  budget_currency:
    en: Our prices are in {currency}. What is your budget in {currency}?
    zh: 本店以 {currency} 标价，请问您的预算是多少 {currency}？

stock:
  in: {en: "{name}: in stock.", zh: "{name}有货。"}
  out: {en: "{name}: out of stock.", zh: "{name}暂时缺货。"}

compare:
  title: {en: "**{a} vs {b}**", zh: "**{a} 对比 {b}**"}
  only_one:
    en: I cannot find “{unknown}” in our catalogue, so here is {name} alone.
    zh: 商品目录中没有找到“{unknown}”，下面是 {name}的参数。
  neither:
    en: I cannot find “{a}” or “{b}” in our catalogue.
    zh: 商品目录中没有找到“{a}”和“{b}”。
  same:
    en: Both of those are the {name}. What should I compare it with?
    zh: 这两个都是 {name}，您想和哪款对比？
  pick: {en: "For {use}, my pick is **{name}**.", zh: "考虑到{use}，推荐 **{name}**。"}
  pick_because:
    en: For {use}, my pick is **{name}**, which leads on {reasons}.
    zh: 考虑到{use}，推荐 **{name}**，优势在于{reasons}。
  strengths: {en: "Strengths of {name}: {points}.", zh: "{name}的优势：{points}。"}

recommend:
  title: {en: "**Which {kind} to choose**", zh: "**{kind}推荐**"}
  within: {en: "**Which {kind} to choose within {budget}**", zh: "**{budget} 以内的{kind}推荐**"}
  why: {en: Why, zh: 推荐理由}
  none: {en: "We have nothing in stock under “{kind}”.", zh: "“{kind}”类目前没有在售的商品。"}
  too_dear:
    en: We have no {kind} in stock within {budget}. The cheapest is {name}, at {price}.
    zh: "{budget} 以内没有在售的{kind}，最便宜的是 {name}，售价 {price}。"

bundle:
  title: {en: "**{kit} bundle: {price}**", zh: "**{kit}套装：{price}**"}
  prices:
    en: List price {list_price}, bundle price {bundle_price}, saving {saving}.
    zh: 原价 {list_price}，套装价 {bundle_price}，立省 {saving}。
  no_saving:
    en: "List price {list_price}, bundle price {bundle_price}: no saving applies to this set."
    zh: 原价 {list_price}，套装价 {bundle_price}，此组合没有额外优惠。
  fits: {en: "It fits your budget of {budget}.", zh: "在您 {budget} 的预算内。"}
  good_for: {en: "Good for {use}.", zh: "适合{use}。"}
  base_stated: {en: "I left out the {base}, which you already have.", zh: "您已有 {base}，因此未计入。"}
  base_ordered: {en: "I left out the {base}, which you bought from us.", zh: "您在本店买过 {base}，因此未计入。"}
  base_assumed: {en: "I took it that you already have the {base}, and left it out.", zh: "我按您已有 {base} 来搭配，未将其计入。"}
  ordered_before:
    en: You have ordered {items} from us before; tell me what you already have and I will leave it out.
    zh: 您之前订购过 {items}，如已拥有请告诉我，我会从搭配中去掉。
  none:
    en: I found nothing in stock to bundle with the {base}.
    zh: 没有找到可与 {base}搭配的在售商品。
  too_dear:
    en: No bundle for the {base} fits {budget}. The cheapest is {items}, at {price}.
    zh: "{budget} 以内没有适合 {base}的搭配，最便宜的是 {items}，共 {price}。"

kit:
  sport: {en: Sport, zh: 运动}
  commute: {en: Commuter, zh: 通勤}
  music: {en: Music, zh: 音乐}
  office: {en: Office, zh: 办公}
  study: {en: Study, zh: 学习}
  gaming: {en: Gaming, zh: 游戏}
  home: {en: Smart-home, zh: 智能家居}

good_for:
  sport: {en: running and workouts, zh: 跑步和健身}
  commute: {en: commuting and travel, zh: 通勤和出行}
  music: {en: music at home and on the move, zh: 在家和外出时听音乐}
  office: {en: desk work and calls, zh: 日常办公和开会}
  study: {en: classes and reading, zh: 上课和阅读}
  gaming: {en: playing games, zh: 玩游戏}
  home: {en: controlling your home from your devices, zh: 用随身设备控制家居}

need:
  sport: {en: sport, zh: 运动}
  commute: {en: commuting, zh: 通勤}
  music: {en: music, zh: 音质}
  office: {en: work, zh: 办公}
  study: {en: study, zh: 学习}
  gaming: {en: gaming, zh: 游戏}
  photos: {en: photos, zh: 拍照}
  home: {en: the home, zh: 家用}
  battery: {en: battery life, zh: 续航}
  portable: {en: portability, zh: 便携}
  large_screen: {en: a large screen, zh: 大屏}
  loud: {en: loud sound, zh: 音量}
  elderly: {en: an older person, zh: 长辈使用}
  pets: {en: a home with pets, zh: 养宠物}
  value: {en: a low price, zh: 价格}

category:
  phone: {en: phone, zh: 手机}
  tablet: {en: tablet, zh: 平板电脑}
  laptop: {en: laptop, zh: 笔记本电脑}
  watch: {en: watch, zh: 手表}
  earphones: {en: earphones, zh: 耳机}
  speaker: {en: speaker, zh: 音箱}
  vacuum: {en: robot vacuum, zh: 扫地机器人}
  camera: {en: camera, zh: 摄像头}
  light: {en: light, zh: 灯具}
  lock: {en: door lock, zh: 门锁}
  purifier: {en: air purifier, zh: 空气净化器}
  microphone: {en: microphone, zh: 麦克风}

spec:
  price: {en: Price, zh: 价格}
  rating: {en: Rating, zh: 评分}
  in_stock: {en: In stock, zh: 有货}
  form: {en: Type, zh: 类型}
  screen_inches: {en: Screen, zh: 屏幕}
  panel: {en: Panel, zh: 屏幕材质}
  refresh_hz: {en: Refresh rate, zh: 刷新率}
  ram_gb: {en: Memory, zh: 内存}
  storage_gb: {en: Storage, zh: 存储}
  camera_mp: {en: Camera, zh: 摄像头}
  noise_cancelling: {en: Noise cancelling, zh: 降噪}
  battery_hours: {en: Battery life, zh: 续航}
  battery_case_hours: {en: Battery life with case, zh: 含充电盒续航}
  battery_days: {en: Battery life, zh: 续航}
  battery_mah: {en: Battery, zh: 电池}
  weight_g: {en: Weight, zh: 重量}
  water_resistance: {en: Water resistance, zh: 防水}
  hi_res: {en: Hi-Res audio, zh: Hi-Res 音质}
  bluetooth: {en: Bluetooth, zh: 蓝牙}
  nfc: {en: NFC, zh: NFC}
  heart_rate: {en: Heart rate, zh: 心率监测}
  blood_oxygen: {en: Blood oxygen, zh: 血氧监测}
  gps: {en: GPS, zh: GPS}
  loudness_db: {en: Loudness, zh: 音量}
  power_w: {en: Power, zh: 功率}
  suction_pa: {en: Suction, zh: 吸力}
  mopping: {en: Mopping, zh: 拖地}
  self_emptying: {en: Self-emptying, zh: 自动集尘}
  night_vision: {en: Night vision, zh: 夜视}
  lumens: {en: Brightness, zh: 亮度}
  fingerprint: {en: Fingerprint, zh: 指纹解锁}
  room_m2: {en: Room size, zh: 适用面积}

unit:
  screen_inches: {en: '{n}"', zh: "{n} 英寸"}
  refresh_hz: {en: "{n} Hz", zh: "{n} Hz"}
  ram_gb: {en: "{n} GB", zh: "{n} GB"}
  storage_gb: {en: "{n} GB", zh: "{n} GB"}
  camera_mp: {en: "{n} MP", zh: "{n} MP"}
  battery_hours: {en: "{n} h", zh: "{n} 小时"}
  battery_case_hours: {en: "{n} h", zh: "{n} 小时"}
  battery_days: {en: "{n} days", zh: "{n} 天"}
  battery_mah: {en: "{n} mAh", zh: "{n} mAh"}
  weight_g: {en: "{n} g", zh: "{n} 克"}
  loudness_db: {en: "{n} dB", zh: "{n} 分贝"}
  power_w: {en: "{n} W", zh: "{n} 瓦"}
  suction_pa: {en: "{n} Pa", zh: "{n} Pa"}
  lumens: {en: "{n} lm", zh: "{n} 流明"}
  room_m2: {en: "{n} m²", zh: "{n} 平方米"}

value:
  none: {en: none, zh: 无}
  ANC: {en: ANC, zh: 主动降噪}
  hybrid_anc_transparency: {en: hybrid ANC with transparency, zh: 混合主动降噪，带通透模式}
  not_waterproof: {en: not waterproof, zh: 不防水}
  in_ear: {en: in-ear, zh: 入耳式}
  over_ear: {en: over-ear, zh: 头戴式}
  open_ear: {en: open-ear, zh: 开放式}
  black: {en: black, zh: 黑色}
  white: {en: white, zh: 白色}
  blue: {en: blue, zh: 蓝色}
  green: {en: green, zh: 绿色}
  silver: {en: silver, zh: 银色}
  grey: {en: grey, zh: 灰色}
  pink: {en: pink, zh: 粉色}
  SF Express: {en: SF Express, zh: 顺丰速运}
  Shenzhen: {en: Shenzhen, zh: 深圳}
  Hangzhou: {en: Hangzhou, zh: 杭州}
  Shanghai: {en: Shanghai, zh: 上海}
