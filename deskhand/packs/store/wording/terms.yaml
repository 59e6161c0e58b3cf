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
  commute: {en: commuting and travel, zh: 通勤出行}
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
  brand: {en: Brand, zh: 品牌}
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
  battery_days: {en: Days a charge, zh: 续航天数}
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
