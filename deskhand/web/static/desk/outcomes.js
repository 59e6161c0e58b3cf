// How a conversation went, and why it was handed over, in the words that Insights and Conversations share.

import { addPhrases, t } from "../words.js";
import { Badge, html } from "./ui.js";

addPhrases({
  "ending.resolved": ["Resolved", "自动解决"],
  "ending.assisted": ["Staff helped", "人工协助"],
  "ending.handed_over": ["Handed over", "转人工"],
  "ending.missed": ["Missed", "未能答复"],
  "ending.unfinished": ["Unfinished", "未完结"],

  "because.asked": ["Asked for a person", "顾客要求人工"],
  "because.misses": ["Not understood twice", "连续两次未理解"],
  "because.model": ["The model's judgement", "模型判断需要人工"],
  "because.failed_step": ["A step failed", "步骤失败"],
  "because.failed_write": ["A change failed", "办理失败"],
  "because.undelivered": ["A reply did not arrive", "回复未送达"],
  "because.unread": ["A mail could not be read", "邮件无法读取"],
  "because.taken": ["Taken over by staff", "人工主动接管"],
  "because.discarded": ["A draft was discarded", "草稿被弃用"],
  "because.unknown": ["Not recorded", "未记录"],
});

// Each with the state whose colour it has.
export const OUTCOMES = { resolved: "done", assisted: "waiting", handed_over: "handed_off", missed: "failed", unfinished: "unfinished" };

export const outcomeName = (outcome) => t(`ending.${outcome}`, {}, outcome);

export const causeName = (cause) => t(`because.${cause}`, {}, cause);

export const Outcome = ({ outcome }) => html`<${Badge} state=${OUTCOMES[outcome]}>${outcomeName(outcome)}<//>`;
