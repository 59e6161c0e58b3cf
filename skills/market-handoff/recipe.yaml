rules:
  - '\b(talk|speak|chat|connect|transfer)\w*( me)? (to|with) (an? |the |your )?(real |live )?(human|person|agent|someone|staff)\b|^(a )?(human|person)( please)?$'
  - '转人工|人工(客服|服务)|^人工$|找客服'
hand_over: true
examples:
  - put me through to a real person
  - I would rather deal with a human being
  - 我想和真人客服说话
