priority: 90
rules:
  - '\b(talk|speak|chat|connect|transfer|put|get|want|need|contact|reach)\b.*\b(human|person|agent|someone|somebody|representative|operator|manager|staff|supervisor)\b'
  - '^(a |real |live )*(human|person|agent|operator)( please)?$'
  - '人工|真人|找.{0,3}(经理|主管|负责人)'
unless:
  - '\b(don''t|do not|no need)\b|\bfor (a |an )?(\w+ )?(person|someone|somebody)\b|不[用要需].{0,3}人工|人工智能'
hand_over: true
