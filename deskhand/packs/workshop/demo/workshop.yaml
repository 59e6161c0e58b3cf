# Made up: no plate, part number, price or labour time here is a real one. History is in days ago.
vehicles:
  - plate: 沪A12345
    vin: DEMQ5000000002022
    year: 2022
    make: Audi
    model: Q5
    platform: mlb
    mileage: 46200
    fault_codes: []
    history: &noisy_brakes
      - [400, {en: Oil and filter change, zh: 更换机油机滤}]
      - [90, {en: New front pads; the guide pins were not greased, zh: 更换前刹车片，导向销未润滑}]
      - [30, {en: Brake noise reported; front discs scored on the inner face, zh: 反映刹车异响，前刹车盘内侧有划痕}]
  - plate: 沪B23456
    year: 2020
    make: Audi
    model: A4
    platform: mlb
    mileage: 81500
    fault_codes: [P0302]
    history: [[200, {en: Oil and filter change, zh: 更换机油机滤}]]
  - plate: 沪C34567
    year: 2019
    make: Audi
    model: A6
    platform: mlb
    mileage: 98300
    fault_codes: [P0562]
    history: [[15, {en: Jump-started at the roadside, zh: 道路救援搭电}]]
  - {plate: 沪D45678, year: 2021, make: Audi, model: Q3, platform: mqb, mileage: 52700, fault_codes: [P0532]}
  - {plate: 沪E56789, year: 2023, make: Audi, model: Q7, platform: mlb, mileage: 30100, fault_codes: []}
  - {plate: 沪G67890, year: 2012, make: Audi, model: TT, platform: pq35, mileage: 143000, fault_codes: null}

fleet: {size: 20, year: 2021, make: Audi, model: A3, platform: mqb, mileage: 60000, fault_codes: []}

tour:
  year: 2022
  make: Audi
  model: Q5 Sportback
  platform: mlb
  mileage: 46200
  fault_codes: []
  history: *noisy_brakes
  delivery: {DISC-MLB: 2, PIN-KIT: 1}

fault_codes:
  - {code: P0302, meaning: {en: misfire in cylinder 2, zh: 2 缸失火}}
  - {code: P0532, meaning: {en: refrigerant pressure signal low, zh: 制冷剂压力信号过低}}
  - {code: P0562, meaning: {en: system voltage low, zh: 系统电压过低}}

operations:
  - code: brake-discs
    name: {en: replace the front brake discs, zh: 更换前刹车盘}
    cues: '\b(?:brake[ _])?(?:dis[ck]|rotor)s?\b|(?:刹车|制动)[盘碟]'
    trade: brakes
    hours: 1.5
  - code: guide-pins
    name: {en: replace the caliper guide pins, zh: 更换卡钳导向销}
    cues: '\b(?:brake )?(?:call?iper[ _])?(?:(?:guide|slider?)[ _])?pins?\b|(?:刹车|制动)?(?:卡钳|分泵)?(?:导向?|滑)销'
    trade: brakes
    hours: 0.5
  - code: brake-pads
    name: {en: replace the front brake pads, zh: 更换前刹车片}
    cues: '\b(?:brake[ _])?pads?\b|(?:刹车|制动)[片皮]'
    trade: brakes
    hours: 1
  - code: brake-hose
    name: {en: replace a brake hose, zh: 更换制动软管}
    cues: '\bbrake[ _](?:hose|line)s?\b|(?:刹车|制动)[软油]管'
    per_item: true
    trade: brakes
    hours: 1
  - code: oil-change
    name: {en: change the oil and filter, zh: 更换机油机滤}
    cues: '\b(?:engine )?oil(?: and filter| filter)?\b|机油(?:滤芯|滤清器)?|机滤|小保养'
    trade: engine
    hours: 0.5
  - code: ignition-coil
    name: {en: replace an ignition coil, zh: 更换点火线圈}
    cues: '\b(?:ignition[ _])?coils?\b|点火线圈'
    per_item: true
    trade: engine
    hours: 0.5
  - code: spark-plugs
    name: {en: replace the spark plugs, zh: 更换火花塞}
    cues: '\b(?:spark[ _])?plugs?\b|火花塞'
    per_item: false
    trade: engine
    hours: 1
  - code: water-pump
    name: {en: replace the water pump, zh: 更换水泵}
    cues: '\b(?:water|coolant)[ _]pump\b|水泵'
    trade: engine
    hours: 3.5
  - code: battery
    name: {en: replace the battery, zh: 更换蓄电池}
    cues: '\bbattery\b|蓄?电池|电瓶'
    trade: electrical
    hours: 0.5
  - code: ac-compressor
    name: {en: replace the air-conditioning compressor, zh: 更换空调压缩机}
    cues: '\b(?:(?:a/?c|air[ -]?con) )?compressor\b|(?:空调)?压缩机'
    trade: climate
    hours: 3
  - code: ac-recharge
    name: {en: leak-test and recharge the air conditioning, zh: 空调检漏并加注制冷剂}
    cues: '\b(?:(?:a/?c|air[ -]?con) )?(?:recharge|regas)\b|\brefrigerant\b|(?:加注?)?(?:制冷剂|冷媒)|加氟'
    trade: climate
    hours: 1
  - code: wheel-bearing
    name: {en: replace a front wheel bearing, zh: 更换前轮轴承}
    cues: '\b(?:wheel[ _])?bearings?\b|轴承'
    per_item: true
    trade: chassis
    hours: 2
  - code: wheel-alignment
    name: {en: align the wheels, zh: 四轮定位}
    cues: '\b(?:wheel[ _])?align(?:ment)?\b|四轮定位'
    trade: chassis
    hours: 1

known_faults:
  - rank: 1
    cause: {en: A brake hose is cracked or leaking, zh: 制动软管开裂或渗漏}
    cues: 'brake (?:hose|line|fluid)|(?:soft|spongy) (?:brake )?pedal|(?:刹车|制动)(?:[软油]管|[油液].{0,4}漏)|刹车[变偏]?软'
    signs: 'hose|[软油]管'
    repairs: [brake-hose]
  - rank: 2
    cause: {en: A front wheel bearing is worn, zh: 前轮轴承磨损}
    cues: 'bearing|\b(?:hum|drone|dron|humm|rumbl)(?:s|es?|ing)?\b|轴承|嗡嗡'
    signs: 'bearing|轴承'
    repairs: [wheel-bearing]
  - rank: 3
    cause: {en: The front brake pads are worn out, zh: 前刹车片磨损到极限}
    cues: &brake_noise '^(?=.*(?:brak|slow\w* down|stopping))(?=.*(?:nois|squeak|squeal|grind|scrap|rattl|clunk|knock|screech|sound))|^(?=.*(?:刹车|制动))(?=.*(?:响|噪|声|吱))'
    signs: 'pads? (?:\w+ )?(?:worn|low|thin)|刹车片.{0,3}(?:磨|薄)'
    repairs: [brake-pads]
  - rank: 4
    cause:
      en: The caliper guide pins are dry, so the caliper drags and has scored the discs
      zh: 卡钳导向销缺少润滑，卡钳回位不良并磨伤了刹车盘
    cues: *brake_noise
    signs: 'not greased|scored|未润滑|划痕'
    repairs: [brake-discs, guide-pins]
  - rank: 5
    cause: {en: A failing ignition coil makes the engine misfire, zh: 点火线圈失效导致发动机失火}
    cues: 'misfir|rough|(?:engine|idl).*(?:shak|judder|vibrat)|(?:shak|judder|vibrat).*idl|engine (?:warning )?light|P030|(?:怠速|发动机|红灯|原地).{0,8}抖|失火|缺缸|发动机故障灯'
    signs: 'P030\d'
    repairs: [ignition-coil, spark-plugs]
  - rank: 6
    cause: {en: The battery no longer holds its charge, zh: 蓄电池老化，存不住电}
    cues: '(?:n.t|not|hard to|slow to) start|cranks? slow|battery|P0562|打不着|[启发]动(?:困难|不了|无力)|无法启动|亏电|电瓶'
    signs: 'P0562|jump-start|搭电'
    repairs: [battery]
  - rank: 7
    cause: {en: The air conditioning is low on refrigerant, zh: 空调制冷剂不足}
    cues: '(?:a/?c\b|air[ -]?con).*(?:warm|hot|cold|cool|weak)|P0532|不制冷|空调.{0,4}(?:不凉|不冷|热风)'
    signs: P0532
    repairs: [ac-recharge]
  - rank: 8
    cause: {en: The water pump is leaking coolant, zh: 水泵渗漏冷却液}
    cues: 'coolant|overheat|water pump|冷却液|防冻液|水温.{0,2}高|水泵'
    signs: 'pump|水泵'
    repairs: [water-pump]
  - rank: 9
    cause: {en: The wheels are out of alignment, zh: 车轮定位失准}
    cues: '(?:pull|drift)\w* (?:to )?(?:the |one )?(?:left|right|side)|uneven tyre wear|跑偏|偏磨'
    signs: 'kerb|curb|pothole|路肩'
    repairs: [wheel-alignment]

parts:
  - {sku: DISC-MLB, name: {en: front brake disc, zh: 前刹车盘}, price: 980, stock: 12, lead_days: 3}
  - {sku: DISC-MQB, name: {en: front brake disc (compact), zh: 前刹车盘（紧凑型）}, price: 720, stock: 8, lead_days: 3}
  - {sku: PIN-KIT, name: {en: guide pin kit with grease, zh: 导向销修理包（含润滑脂）}, price: 180, stock: 10, lead_days: 2}
  - {sku: PAD-SET, name: {en: front pad set, zh: 前刹车片套装}, price: 760, stock: 10, lead_days: 2}
  - {sku: HOSE, name: {en: brake hose, zh: 制动软管}, price: 260, stock: 6, lead_days: 2}
  - {sku: OIL-5L, name: {en: "engine oil, 5 litres", zh: 机油 5 升}, price: 520, stock: 60, lead_days: 1}
  - {sku: OIL-FILTER, name: {en: oil filter, zh: 机油滤清器}, price: 90, stock: 60, lead_days: 1}
  - {sku: COIL, name: {en: ignition coil, zh: 点火线圈}, price: 420, stock: 0, lead_days: 4}
  - {sku: COIL-ALT, name: {en: ignition coil (second source), zh: 点火线圈（替代品牌）}, price: 380, stock: 5, lead_days: 2}
  - {sku: PLUG, name: {en: spark plug, zh: 火花塞}, price: 110, stock: 24, lead_days: 1}
  - {sku: PUMP, name: {en: water pump, zh: 水泵}, price: 1650, stock: 1, lead_days: 7}
  - {sku: BATTERY, name: {en: battery, zh: 蓄电池}, price: 1380, stock: 6, lead_days: 1}
  - {sku: COMPRESSOR, name: {en: compressor, zh: 空调压缩机}, price: 4200, stock: 0, lead_days: 10}
  - {sku: REFRIGERANT, name: {en: refrigerant charge, zh: 制冷剂}, price: 300, stock: 10, lead_days: 1}
  - {sku: BEARING, name: {en: wheel bearing, zh: 车轮轴承}, price: 640, stock: 0, lead_days: 5}
  - {sku: BEARING-HUB, name: {en: wheel bearing with hub, zh: 轮毂轴承总成}, price: 890, stock: 3, lead_days: 3}

substitutes:
  - {sku: COIL, substitute: COIL-ALT}
  - {sku: BEARING, substitute: BEARING-HUB}

operation_parts:
  - {operation: brake-discs, platform: mlb, sku: DISC-MLB, quantity: 2}
  - {operation: brake-discs, platform: mqb, sku: DISC-MQB, quantity: 2}
  - {operation: guide-pins, platform: "*", sku: PIN-KIT, quantity: 1}
  - {operation: brake-pads, platform: "*", sku: PAD-SET, quantity: 1}
  - {operation: brake-hose, platform: "*", sku: HOSE, quantity: 1}
  - {operation: oil-change, platform: "*", sku: OIL-5L, quantity: 1}
  - {operation: oil-change, platform: "*", sku: OIL-FILTER, quantity: 1}
  - {operation: ignition-coil, platform: "*", sku: COIL, quantity: 1}
  - {operation: spark-plugs, platform: "*", sku: PLUG, quantity: 4}
  - {operation: water-pump, platform: "*", sku: PUMP, quantity: 1}
  - {operation: battery, platform: "*", sku: BATTERY, quantity: 1}
  - {operation: ac-compressor, platform: "*", sku: COMPRESSOR, quantity: 1}
  - {operation: ac-recharge, platform: "*", sku: REFRIGERANT, quantity: 1}
  - {operation: wheel-bearing, platform: "*", sku: BEARING, quantity: 1}

technicians:
  - {id: T01, name: {en: Technician 1, zh: 1号技师}, trades: [brakes, chassis]}
  - {id: T02, name: {en: Technician 2, zh: 2号技师}, trades: [engine, electrical]}
  - {id: T03, name: {en: Technician 3, zh: 3号技师}, trades: [brakes, engine, climate]}
  - {id: T04, name: {en: Technician 4, zh: 4号技师}, trades: [brakes, chassis, engine, electrical, climate]}
  - {id: T05, name: {en: Technician 5, zh: 5号技师}, trades: [brakes], days_of_leave: 365}

bays: [{id: B1}, {id: B2}, {id: B3}]
