priority: 18
rules:
  - '\b(won''t|will not|doesn''t|does not|can''t|cannot|not) (work|pair|connect|charg|dock|turn)\w*|\becho\w*\b'
  - '连不上|无法配对|配对不上|回不去|不回充|回声|回音|开不了机|充不进'
slots:
  symptom: {description: in the customer's words, quotes: true}
  product: {description: the device, mentions: [product, category]}
steps:
  - id: diagnose
    tool: diagnose
    args: {symptom: $slots.symptom, product: $slots.product}
