priority: 90
rules:
  - '\b(talk|speak|chat|connect|transfer|put|get|want|need|contact|reach|call)\w*\b.*\b(human|agent|representative|operator|manager|staff|supervisor|executive|(real|live|actual) person)s?\b'
  - '\b((talk|speak|chat|connect|transfer|through)\w*( me)? (to|with)|contact(ing)?|reach) (an? |the |your )?(person|someone|somebody|anyone|(customer )?(care|service|support))\b'
  - '^(a |real |live )*(human|person|agent|operator|representative|customer (care|service|support))( please)?$|\bcall me back\b|\bcustomer (care|service|support) (number|phone|contact)'
  - '人工|真人(?![吗么])|活人|[找叫].{0,3}(经理|主管|负责人|领导)|[转找]接?客服'
unless:
  - '\b(don''?t|do not) (want|need)\b|\bno need\b|\bfor (a |an )?(\w+ )?(person|someone|somebody)\b|不[用要需].{0,3}人工|人工(智能|湖|费|流产|呼吸|降雨)|真人[秀版]'
  - '\b(are|r) (you|u)\b|\b(am i|is this|if i''?m|if i am|if you(''re| are)|yourself)\b|你是'
hand_over: true
examples:
  - I've had enough of this bot
  - I'd like to speak to a liev person
  - put a real employee on
  - can somebody from your team phone me
  - I want to tlak to a preson
  - get me a humna
  - speek with an agnet
  - conect me to an oprator
  - how can I reach your support staff
  - escalate this to a manager
  - I need live assistance
  - is there a number I can ring to speak to you
  - transfer me please
  - let me talk to somone real
  - can I contcat an assistant
  - I wish to make a complaint to a person
  - direct me to a representitive
  - have someone call me
  - live chat with support
  - 别让机器人回我了
  - 叫个人来跟我说
  - 我要跟你们工作人员沟通
  - 转接专员
  - 让客服给我回电话
  - 我要投诉找你们上级
  - 换个人来处理
  - 不想跟机器聊
  - 有没有真的客服
  - 请售后人员联系我
  - 帮我接在线客服
  - 客服电话多少
