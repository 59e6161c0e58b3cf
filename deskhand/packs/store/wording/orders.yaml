status:
  pending: {en: pending, zh: 待发货}
  shipped: {en: shipped, zh: 已发货}
  delivered: {en: delivered, zh: 已签收}
  cancelled: {en: cancelled, zh: 已取消}
  payment_failed:
    en: "payment did not go through"
    zh: "付款未成功"
  syncing: {en: still syncing, zh: 同步中}
  awaiting_pickup: {en: awaiting pickup, zh: 待揽收}
  picked_up: {en: picked up, zh: 已揽收}
  in_transit: {en: in transit, zh: 运输中}
  exception: {en: held up, zh: 运输异常}
  out_for_delivery: {en: out for delivery, zh: 派送中}

order:
  option: {en: "**{order}**: {items}; {status}, ordered {day}", zh: "**{order}**：{items}；{status}，{day}下单"}
  more: {en: "{n} more", zh: "另外 {n} 项"}
  cancelled_items: {en: "Cancelled from it: {items}.", zh: "已取消的商品：{items}。"}
  several: {en: "{name} × {n}", zh: "{name} × {n}"}
  pending:
    en: "Order **{order}** ({items}, {total}) is pending: it has not been sent yet."
    zh: 订单 **{order}**（{items}，{total}）待发货。
  uncollected:
    en: "A payment of {amount} has yet to be collected for it."
    zh: "该订单尚有 {amount} 待收款。"
  status_unpaid: {en: "{status} ({amount} yet to be collected)", zh: "{status}（{amount} 待收款）"}
  in_parts:
    en: Order **{order}** ({items}, {total}) is being sent in parts.
    zh: 订单 **{order}**（{items}，{total}）分批发货。
  shipped:
    en: Order **{order}** ({items}, {total}) is marked as shipped.
    zh: 订单 **{order}**（{items}，{total}）已发货。
  delivered:
    en: Order **{order}** ({items}, {total}) has been delivered.
    zh: 订单 **{order}**（{items}，{total}）已签收。
  delivered_on:
    en: Order **{order}** ({items}, {total}) was delivered on {day}.
    zh: 订单 **{order}**（{items}，{total}）已于 {day}送达，已签收。
  cancelled:
    en: Order **{order}** ({items}, {total}) has been cancelled.
    zh: 订单 **{order}**（{items}，{total}）已取消。
  custom:
    en: "Order **{order}** ({items}, {total}) is marked as {status} by the shop."
    zh: "订单 **{order}**（{items}，{total}）被店铺标记为{status}。"
  custom_only:
    en: "Order **{order}** is marked as {status} by the shop."
    zh: "订单 **{order}** 被店铺标记为{status}。"
  payment_failed:
    en: "For order **{order}** ({items}, {total}), the payment did not go through."
    zh: "订单 **{order}**（{items}，{total}）付款未成功。"
  payment_failed_only:
    en: "For order **{order}**, the payment did not go through."
    zh: "订单 **{order}** 付款未成功。"
  status_only: {en: "Order **{order}** is {status}.", zh: "订单 **{order}** {status}。"}
  partly_sent: {en: Only part of it has been sent so far., zh: 目前只发出了部分商品。}
  tracking: {en: "Its tracking number is {number}.", zh: "运单号 {number}。"}
  unknown:
    en: I cannot find order {order} in your account. Please check the number. If it was placed as a guest or in another account, ask for a person.
    zh: 在您的账户中没有找到订单 {order}，请核对订单号。如果是以访客身份或用其他账户下的单，请转人工。
  guest:
    en: I cannot find order {order}. Please sign in so that I can see your orders, or ask for a person.
    zh: 没有找到订单 {order}。请先登录，我才能查看您的订单；也可以要求转人工。
  syncing:
    en: "The state of order {order} is not known yet: the order system is still syncing it. Please ask again later."
    zh: 订单 {order} 的状态暂时未知：订单系统仍在同步，请稍后再问。

orders:
  title: {en: "Your orders, newest first ({n} in all):", zh: "您的订单（共 {n} 个，最新的在前）："}
  matching: {en: "Your orders that match, newest first ({n} in all):", zh: "符合条件的订单（共 {n} 个，最新的在前）："}
  dated_line: {en: "**{order}**: {items}; {total}, {status}, ordered {day}", zh: "**{order}**：{items}；{total}，{status}，{day}下单"}
  line: {en: "**{order}**: {items}; {total}, {status}", zh: "**{order}**：{items}；{total}，{status}"}
  bare_line: {en: "**{order}**: {status}", zh: "**{order}**：{status}"}
  page: {en: "This is page {page} of {pages}.", zh: "这是第 {page} 页，共 {pages} 页。"}
  none: {en: There are no orders in your account., zh: 您的账户中没有订单。}
  none_match: {en: None of your orders matches that., zh: 没有符合条件的订单。}
  custom:
    en: "I have left out {orders}, where the shop uses a status of its own."
    zh: "{orders} 使用店铺自定义的状态，未计入其中。"
  among_newest:
    en: I looked at your {n} newest orders. For an older one, please give me its number.
    zh: 以上只查了您最近的 {n} 个订单。更早的订单请告诉我订单号。
  by_number_only:
    en: I cannot list your orders, but I can look one up if you give me its number.
    zh: 我无法列出您的订单，但可以按订单号查询。

customer:
  staff:
    en: Here I show an order or an account only to its customer. As staff, look it up on the Customers page.
    zh: 在这里，订单和账户只向顾客本人显示。工作人员请在“顾客”页面查询。
  guest: {en: Please sign in so that I can see your account., zh: 请先登录，我才能查看您的账户。}
  none: {en: I have no details on file for your account., zh: 您的账户还没有登记资料。}
  title: {en: "This is what I have on file for you:", zh: 您登记的资料如下：}
  name: {en: Name, zh: 姓名}
  email: {en: Email, zh: 邮箱}
  phone: {en: Phone, zh: 电话}
  address: {en: Default address, zh: 默认地址}
  store_credit: {en: Store credit, zh: 账户余额}

invoice:
  none:
    en: I have no invoice request on record for order **{order}**.
    zh: 没有查到订单 **{order}** 的开票申请。
  requested:
    en: An invoice of {amount} for order **{order}** was requested on {day}.
    zh: 订单 **{order}** 已于 {day}申请开票，金额 {amount}。
  title: {en: "It is to be made out to {title}.", zh: "抬头为{title}。"}

parcel:
  state:
    en: "{carrier} reports parcel {number} as {status}, as of {at}."
    zh: "{carrier}显示包裹 {number} {status}（截至 {at}）。"
  location: {en: "Last location: {place}.", zh: "最新位置：{place}。"}
  expected: {en: "It is expected on {day}.", zh: "预计 {day}送达。"}
  scan: {en: "{at}: {status}, {place}", zh: "{at} {status}，{place}"}
  unknown:
    en: I cannot find parcel {number} in your account. Please check the number.
    zh: 在您的账户中没有找到运单 {number}，请核对运单号。
  no_scans:
    en: I have no record from the carrier for parcel {number}.
    zh: 暂时没有运单 {number} 的物流记录。

payment:
  unpaid: {en: "I have no record of a payment for order **{order}**.", zh: "订单 **{order}** 没有付款记录。"}
  paid:
    en: You paid {paid} for order **{order}**, and nothing has been refunded.
    zh: 订单 **{order}** 已支付 {paid}，没有退款记录。
  refunded:
    en: You paid {paid} for order **{order}**, and {refunded} has been refunded.
    zh: 订单 **{order}** 已支付 {paid}，已退款 {refunded}。

warranty:
  covered:
    en: "{name} in order **{order}** is under warranty until {until} ({months} months from delivery)."
    zh: 订单 **{order}** 的 {name}在保修期内，保修至 {until}（自签收起 {months} 个月）。
  ended:
    en: "{name} in order **{order}** is out of warranty: its {months} months expired on {until}."
    zh: 订单 **{order}** 的 {name}已过保修期：{months} 个月的保修已于 {until}到期。
  not_begun:
    en: The {months}-month warranty of {name} in order **{order}** begins on delivery.
    zh: 订单 **{order}** 的 {name}尚未签收，{months} 个月的保修自签收起算。
  undated:
    en: "{name} in order **{order}** has a {months}-month warranty, but I have no delivery date to count from."
    zh: 订单 **{order}** 的 {name}保修 {months} 个月，但没有签收日期，无法确定是否在保。
  cancelled:
    en: Order **{order}** was cancelled, so its {name} has no warranty.
    zh: 订单 **{order}** 已取消，{name}没有保修。

clock:
  now: {en: "It is {now} at the shop ({zone}).", zh: "店铺当前时间是 {now}（{zone}）。"}
