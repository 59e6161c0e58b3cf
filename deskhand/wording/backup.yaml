# For staff, after a restore.
backup:
  action:
    en: This was restored from a backup, and may have been dealt with since. Check before you act on it.
    zh: 此事项恢复自备份，可能已在备份之后处理过。请先核实再操作。
  mail:
    en: "This mail from {sender} came between a backup and its restore, so it may have been answered already. It is in the mailbox: {place}."
    zh: "{sender} 的这封邮件是在备份之后、恢复之前收到的，可能已经回复过。邮箱中的位置：{place}。"
  reply:
    en: A reply was waiting to go by {channel} when the backup was made, so it may have been sent since. Check there, and send it again if it was not.
    zh: 备份时有一条回复正等待通过 {channel} 发送，之后可能已经发出。请先核实，如未发出请重新发送。
