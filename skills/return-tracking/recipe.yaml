slots:
  tracking_no:
    description: the carrier's number for the parcel that the customer sent
    mentions: [parcel, order]  # the two look alike, and the tool tells them apart
    ask:
      en: What is the parcel's tracking number?
      zh: 请问快递单号是多少？
  return_no: {description: the return's or its order's number, mentions: return}
steps:
  - id: tracking
    tool: add_return_tracking
    args: {tracking_no: $slots.tracking_no, return_no: $slots.return_no}
examples:
  - I have posted the parcel back to you
  - here is the number of my return shipment
  - 东西已经寄回了给你们单号
  - 填写退货的快递单号
