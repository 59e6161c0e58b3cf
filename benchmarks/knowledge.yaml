# Model-labelled questions in looser words than the tests', written before any search was run.
# Each has the section that should come first, or null if nothing fits. Do not tune on them.
it's been five days since it came, is it too late to give it back: The 7-day return window
I set the phone up already but regret buying it: Opened earphones and activated phones
my toddler knocked the tablet into the bath: Damage caused by the customer
I'd rather have the blue one than the black one I received: Exchanging for another colour or size
when will the refund show up on my card: When the money arrives
can you refund me to my wife's account instead: Where the money goes
I ordered two things and only want to return one: Refunding part of an order
is a worn out filter covered: What the warranty covers
my guarantee ran out last month, can you still fix it: After the warranty ends
will you buy my old Samsung: Which devices we take
any deals on at the moment: Current bundle offers
it got cheaper the day after I bought it: If the price drops after you buy
can I spread the cost over several months: Paying in instalments
you took the money from my card twice: A failed or double payment
do you ship to Canada: Where we deliver
it says delivered but there is nothing at my door: A late, lost or damaged parcel
can I get a receipt: Getting an invoice
the robot leaves crumbs all over the floor: A robot vacuum picks up poorly
my phone is out of juice by lunchtime: A phone runs hot or drains quickly
music keeps cutting out on my headphones: Earphones will not connect or keep cutting out

买回来不太满意，一个星期内能退不: 七天无理由退货
手机已经开机激活了还给退吗: 已拆封的耳机和已激活的手机
昨天刚到的音箱就是坏的: 商品有质量问题
黑色的不好看想换成白色: 换颜色或换规格
都三天了钱怎么还没退回来: 退款多久到账
为什么我的退款还要领导同意: 需要审批的退款
买了两样只想退一样行吗: 部分退款
用了半年坏了能免费修吗: 申请维修
保修期过了还管修吗: 过保之后
华为的旧平板你们收吗: 哪些旧设备可以回收
两个活动能同时参加吗: 优惠能否叠加
才买两天就降了一百块: 购买后降价
可以分十二期吗: 分期付款
能寄到美国吗: 配送范围
快递好几天都没动静了: 包裹延误、丢失或破损
地址填错了还能改吗: 取消或修改订单
我要报销，能开专票吗: 公司发票
扫地机扫完地上还是很脏: 扫地机器人扫不干净
手机玩一会儿就烫手: 手机发热或耗电快
耳机只有一个响: 耳机一边没有声音

will it rain in Shanghai tomorrow: null
what is the capital of Australia: null
how do I change a flat tyre: null
write me a poem about the sea: null
my knee hurts when I run: null
are you hiring: null
how much is a bitcoin worth: null
my washing machine will not spin: null
translate good morning into French: null
what time does the bank open: null
明天会下雨吗: null
推荐一部好看的电影: null
感冒了吃什么药: null
附近有什么好吃的: null
你们公司还招人吗: null
美元汇率是多少: null
洗衣机不脱水了: null
怎么办理护照: null
帮我订一张去成都的机票: null
孩子不爱写作业怎么办: null
