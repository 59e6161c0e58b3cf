step:
  not_now:
    en: "I did not {task}: it is not called for at this point."
    zh: 目前的情况不需要也不能{task}。
