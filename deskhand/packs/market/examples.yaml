# Shown to the planner.
- message: A light rain jacket under 60 euros, no polyester.
  steps:
    - {skill: cross-border-shopping, args: {}}
- message: 帐篷一般什么价位？
  steps:
    - {skill: category-question, args: {question: 帐篷一般什么价位？}}
