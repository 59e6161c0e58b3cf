# Model-labelled questions, each with the section that must come first, or null if nothing fits.
# The ranking's weights were set with these in view.
How many days do I have to send something back?: The 7-day return window
I already opened the earbuds, can I still return them?: Opened earphones and activated phones
the speaker arrived broken, can I get a replacement: Faulty items
I dropped my phone and the screen cracked: Damage caused by the customer
can I swap it for a different color: Exchanging for another colour or size
who pays the postage if I return it: How to send an item back
how long until I get my money back: When the money arrives
why does a manager have to approve my refund: Refunds that need approval
what's the warranty on a laptop: How long the warranty lasts
what warranty does the WatchFit have: How long the warranty lasts
how long do I have to return order 88231: The 7-day return window
what is your return policy for the robot vacuum: The 7-day return window
how much is my old phone worth as a trade in: What an old device is worth
can I use a coupon on top of the bundle price?: Whether offers stack
do you take PayPal: Accepted payment methods
is delivery free: Shipping costs
I need an invoice with my company's tax number: Invoices for a company
my WatchFit just refuses to connect to my phone whatever I try: A watch will not pair
the vacuum wanders around and never finds its charging base: A robot vacuum will not dock
people hear an echo when I call on the speaker: A speaker has an echo
left earbud is silent: Earphones have no sound on one side

请问签收以后几天之内可以退货: 七天无理由退货
耳机拆开了还能退吗: 已拆封的耳机和已激活的手机
手机被我不小心摔坏了: 人为损坏
退货的运费谁出啊: 如何寄回商品
退款一般多久能到账: 退款多久到账
钱能退到我另一张银行卡上吗: 退款退到哪里
门锁保修几年: 保修期多久
S10 Pro 扫地机器人保修多久: 保修期多久
手表支持七天无理由退货吗: 七天无理由退货
AirX 拆封后可以退货吗: 已拆封的耳机和已激活的手机
旧手机能抵多少钱: 旧设备能抵多少钱
优惠券和套装价可以一起用吗: 优惠能否叠加
最近有什么优惠活动: 当前的套装优惠
支持货到付款吗: 支持的支付方式
你们发什么快递，几天能到: 发货和送达时间
发票抬头写错了怎么办: 发票开错了
我的手表怎么都连不上手机: 手表无法配对
扫地机老是找不到充电座: 扫地机器人无法回充
音箱打电话的时候有回音: 音箱有回声
手机充不进去电了: 手机无法充电或开机

What's the weather like today?: null
who won the football last night: null
give me a recipe for dumplings: null
how long does it take to boil an egg: null
book me a flight to Paris: null
what movie should I watch tonight: null
hello there: null
今天天气怎么样: null
给我讲个笑话吧: null
明天股票会涨吗: null
红烧肉怎么做: null
北京到上海的高铁要多久: null
