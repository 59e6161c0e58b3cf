- title: "A car dealer's workshop: from a symptom to a finished work order"
  message: The brakes on {record} squeal. What is the cause?
  answers: [yes please, confirm]
  reports: [done, passed]
