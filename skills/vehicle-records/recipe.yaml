priority: 45
rules:
  - '\b(history|service records?|(fault|error|trouble) codes?|dtcs?|mileage|last serviced?)\b|\bwhen (was|were|did)\b'
  - '\bwhat (did we do|(have we|was|has been) done)\b|\blast visit\b'
  - '(维修|保养)(记录|历史)|故障码|里程|档案|换过|上次.{0,4}(保养|修|做)'
slots:
  vehicle:
    description: its plate, VIN or model
    mentions: vehicle
    each: true
    ask:
      en: Which vehicle is it? Please give its plate. One that is not on file must be imported first.
      zh: 请问是哪辆车？请提供车牌号。档案中没有的车辆需要先导入。
steps:
  - id: history
    tool: vehicle_history
    args: {vehicle: $slots.vehicle}
  - id: codes
    tool: read_fault_codes
    args: {vehicle: $history.vehicle}
examples:
  - what have we done to <vehicle> before
  - has <vehicle> been here before
  - look up <vehicle>
  - scan <vehicle>
  - <vehicle>以前来过吗
  - 查一下<vehicle>
