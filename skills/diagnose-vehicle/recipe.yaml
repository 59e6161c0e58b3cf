priority: 40
rules:
  - '\b(diagnos\w*|what(''s| is) (wrong|causing|the (cause|problem|matter))|find (out why|the (cause|fault))|why (is|does|do|won''t))\b'
  - '\b(nois[ey]|squea[kl]\w*|grind\w*|rattl\w*|clunk\w*|screech\w*|hum(s|ming)?|shak\w+|judder\w*|vibrat\w+|misfir\w+|rough\w*|overheat\w*|leak\w*|stall\w*|spongy|pull(s|ing)|warning light|engine light)\b'
  - '\b(won''?t|doesn''?t|isn''?t|not|hard to) (start|cool|cold|work)\w*|\bblow\w* (warm|hot)\b|\bis (flat|dead)\b'
  - '诊断|什么(原因|问题|毛病)|怎么回事|[查找].{0,3}原因|异响|噪音|[有发].{0,4}[声响]|抖|失火|漏|跑偏|打不着|启动(困难|不了|无力)|不制冷|不凉|亏电|水温|故障灯|发软'
unless:
  - '\bmanuals?\b|手册'
  - '^(?!.*<(vehicle|model)>).*(\bhow (do|to|should)\b|(怎么|如何)(检查|判断|排查))'
slots:
  vehicle:
    description: its plate, VIN or model
    mentions: vehicle
    ask:
      en: Which vehicle is it? Please give its plate. One that is not on file must be imported first.
      zh: 请问是哪辆车？请提供车牌号。档案中没有的车辆需要先导入。
  symptom: {description: in the words given, quotes: true}
gives: {repair: repairs, vehicle: vehicle}
steps:
  - id: report
    tool: diagnose_vehicle
    args: {vehicle: $slots.vehicle, symptom: $slots.symptom}
examples:
  - <vehicle> makes a strange sound
  - the customer says <vehicle> feels odd at speed
  - something is wrong with <vehicle>
  - <vehicle> loses power uphill
  - there is smoke from the exhaust
  - the steering feels heavy
  - <vehicle>开起来不对劲
  - 客户说<vehicle>加速无力
  - 方向盘很沉
  - 排气管冒烟
