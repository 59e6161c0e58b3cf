// Keys for the common moves. A control names its own with `data-key`, and the key gives it the focus.
// It is pressed too only if it has `data-presses`, which nothing that moves money has.

import { addPhrases, t } from "../words.js";
import { html, useEffect, useRef } from "./ui.js";

addPhrases({
  "keys.title": ["Keys", "快捷键"],
  "keys.move": ["Next and previous item", "下一项、上一项"],
  "keys.search": ["Search", "搜索"],
  "keys.handle": ["Handle it, or let it go", "认领或放回"],
  "keys.write": ["Write a reply or a note", "输入回复或备注"],
  "keys.yes": ["Approve, or report it done", "批准或反馈完成"],
  "keys.no": ["Reject", "驳回"],
  "keys.giveBack": ["Give the conversation back", "交还智能客服"],
  "keys.clear": ["Clear what is done from the list", "从列表中清除已办事项"],
  "keys.leave": ["Leave a text box", "离开输入框"],
});

const HELP = { move: "J K", search: "/", handle: "H", write: "R", yes: "A Enter", no: "X Enter", giveBack: "G Enter", clear: "C", leave: "Esc" };

export function useKeys(moves) {
  const latest = useRef();
  latest.current = moves;
  useEffect(() => {
    function onKey(event) {
      if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || document.querySelector("dialog[open]")) return;
      if (event.target.matches("textarea, select, input:not([type=checkbox])")) {
        if (event.key !== "Escape") return;
        event.preventDefault(); // which would empty a search box
        return event.target.blur();
      }
      const key = event.key.toLowerCase();
      const [move, control] = [latest.current[key], document.querySelector(`[data-key="${CSS.escape(key)}"]:enabled`)];
      if (!move && !control) return;
      event.preventDefault();
      if (move) return move();
      control.focus();
      if ("presses" in control.dataset && !event.repeat) control.click();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}

export const KeyHelp = () =>
  html`<dl class="keys" aria-label=${t("keys.title")}>
    ${Object.entries(HELP).map(([move, keys]) => html`<dt>${keys.split(" ").map((key) => html`<kbd>${key}</kbd>`)}</dt><dd>${t(`keys.${move}`)}</dd>`)}
  </dl>`;
