# Shown to the planner. The vehicles are made up, so that copying one is caught.
- message: The Terra 9's gearbox mount has split. Fit a new mount and change the gear oil.
  steps:
    - {skill: repair-vehicle, args: {vehicle: Terra 9, diagnosis: split gearbox mount, repairs: [gearbox mount, gear oil]}}
- message: 苏Z90210 转向时有咯噔声，查一下原因。另外 WO-77 到哪一步了？
  steps:
    - {skill: diagnose-vehicle, args: {vehicle: 苏Z90210, symptom: 转向时有咯噔声}}
    - {skill: work-order-status, args: {order_id: WO-77}}
- message: Find out why the Vega stalls, and repair whatever it is.
  steps:
    - {skill: diagnose-vehicle, args: {vehicle: Vega, symptom: it stalls}, id: d}
    - {skill: repair-vehicle, args: {vehicle: $d.vehicle, diagnosis: $d.cause, repairs: $d.repairs}}
