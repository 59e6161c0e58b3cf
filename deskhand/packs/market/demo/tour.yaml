- title: Six fictional marketplaces, searched side by side and ranked by landed price
  customer: c1001
  message: A cheap, tough travel set, 300 yuan at most, no plastic, nothing mainstream.
