priority: 28
rules:
  - '\b(won''?t|doesn''?t|don''?t|didn''?t|isn''?t|can''?t|cannot|not|no longer|unable to|fail\w* to|refuses? to|stop(s|ped)?|quit)( \w+ly| even| be| seem to| get \w+ to)? (work|pair|connect|charg|dock|turn(ing)? o|power|boot|sync|respond|load|function|start|switch o|hold a charge|recogni[sz]|detect|opening|launch|printing|log ?in)\w*'
  - '(n''?t|\bnot|\bnever)( \w+){1,3} (its|the) (dock|base|charg\w+)\b'
  - '\bkeeps? (on )?(crash|freez|disconnect|restart|reboot|dropp|beep|blink|flash|shutt|turning o|cutting|buffer)\w*|\b(shuts?|turns?|cuts?) (itself )?(off|down|out) (by itself|after|randomly)'
  - '\b(an echo|echo(es|ing)|crash(es|ed|ing)|freez(es|ing)|frozen|flicker\w*|overheat\w*|malfunction\w*|lagging|squeak(s|ing)|rattl(es|ing)|troubleshoot\w*|no (sound|signal|power|picture)|errors? (message|code)s?)\b'
  - '\b(is|are|was|arrived|came|seems|it''s) (\w+ )?(broken|faulty|defective|dead)\b|\b(shows?|showing|get(ting)?|gives?|got)\b.{0,15}\berror\b'
  - '[连联]接?不[上了到]|配对不[上了]|回不去|不回充|回[声音]|开不[了开]机|不开机|充不[进上了]|不充电|打不着|用不了$|启动不了|识别不[了到]'
  - '无法(配对|连接|开机|充电|启动|识别|回充|正常)|不能(开机|充电|启动|正常)|不(制冷|制热|加热|工作|通电|出水|脱水)|[灯屏幕][也都]?不亮'
  - '没有?(声音|反应|信号|图像)|死机|[黑蓝花闪]屏|闪退|卡顿|失灵|异响|[杂噪]音|漏[水电]|故障|(?<![牙蛋肉菜奶肚子宠吓累气饿变学])坏[了掉]|自动(关机|重启)|断[连线网]|掉线|发烫'
unless:
  - '\b(recommend|suggest)|推荐|\bmy (car|truck|toilet)\b|\b(coupon|code|link|tracking)\b.*\bwork'
slots:
  symptom: {description: in the customer's words, quotes: true}
  product: {description: the device, mentions: [product, category]}
steps:
  - id: diagnose
    tool: diagnose
    args: {symptom: $slots.symptom, product: $slots.product}
  - id: search
    tool: search_knowledge
    args: {query: $slots.symptom}
    when: {ref: $diagnose.known, equals: false}
  - id: beyond
    tool: react
    args: {skill: diagnose-fault}
    depends_on: [search]
    when: {ref: $diagnose.known, equals: false}
examples:
  - the screen stays black
  - I have an issue in the program and messages will not send
  - sound comes from one ear only
  - my mail program will not open
  - facing issues with the app
  - it shows a fault when I log in
  - it makes a grinding noise
  - the battery drains within an hour
  - my <category> is acting up
  - only one side plays sound
  - the app closes as soon as I open it
  - I'm having trouble with my software
  - there is a problem with the device
  - the buttons do nothing
  - it gets very hot while in use
  - the light blinks red and then it dies
  - bluetooth drops every few minutes
  - how do I fix this fault
  - the program hangs on launch
  - I can't open the application
  - the page is stuck loading
  - it worked for a week and then died
  - the motor runs but nothing spins
  - water leaks from the bottom
  - the picture is fuzzy and jumps
  - it can't find the wifi
  - my <category> goes round in circles
  - something is wrong with my unit
  - the update failed halfway
  - I have an issue with the video call audio
  - nothing happens when I press power
  - it is running very slowly
  - how do I reset it when it's stuck
  - my email client has a bug
  - the sound crackles
  - I am facing a technical problem
  - the server connection times out
  - it stops after a minute of use
  - 屏幕一直闪
  - 这个还能修好吗
  - 用一会儿就自己关了
  - 电池掉电特别快
  - 按键按了不管用
  - 只有一边响
  - 机器嗡嗡响得厉害
  - 蓝牙老是断
  - 搜不到无线网
  - 指示灯一直红着
  - 用了两天就不转了
  - 画面卡住不动
  - 遥控器不好使
  - 底下往外渗水
  - 机身特别烫
  - 触屏不灵敏
  - 一直提示错误代码
  - <category>出毛病了
  - 通话对方听不见我
  - 扫地机原地打转
  - 系统升级后进不去
  - 有电流声正常吗
  - 冰箱不凉了
  - 水烧不热
  - 网速特别慢老掉
  - 软件打不开
  - 屏幕上有条纹
  - 用着用着就停了
  - 读不出卡
  - 这机器有问题怎么修
  - 声音忽大忽小
  - 风扇不转
