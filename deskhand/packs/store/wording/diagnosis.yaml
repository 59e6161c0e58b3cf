tool:
  diagnose: {en: diagnose the fault, zh: 排查故障}

source:
  guides: {en: the troubleshooting guides, zh: 排障指南}

diagnosis:
  solved: {en: "Good, that has fixed it. Tell me if it comes back.", zh: 太好了，问题已解决。如果再次出现，请告诉我。}
  repair:
    en: |-
      That rules out the usual causes, so it may be faulty. What would you like to do?

      1. Check its warranty
      2. Return it
      3. Exchange it for a new one
      4. Talk to a person
    zh: |-
      常见原因都已排除，可能是硬件故障。您想怎么处理？

      1. 查询保修
      2. 退货退款
      3. 换货
      4. 转人工
