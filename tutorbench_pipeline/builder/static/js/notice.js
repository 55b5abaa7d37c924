// The one line under the header that says what just happened.

import { button, byId, counted, dollars, el, fill } from "./dom.js";

/** `kind` is good, warning or bad. */
export function notify(kind, words, ...actions) {
  const close = button("×", clearNotice, { class: "quiet", "aria-label": "Dismiss" });
  fill(byId("notice"), el("div", { class: `notice ${kind}` }, el("p", {}, words), actions, close));
}

export const clearNotice = () => fill(byId("notice"));

export function notifySaved({ question, is_changed, calls, cost_usd, command, notes = [] }) {
  if (!is_changed) return notify("good", `Nothing in ${question.id} has changed. No file was rewritten.`);
  const cost = calls ? costWords(calls, cost_usd, command) : [];
  const words = [el("strong", {}, `Saved ${question.id}. `), cost, notes.map((note) => ` ${note}`)];
  notify(notes.length ? "warning" : "good", words);
}

function costWords(calls, cost, command) {
  const needed = Object.entries(calls).filter(([, count]) => count);
  const run = el("code", {}, command);
  if (!needed.length) return ["The next ", run, " needs no model call for it."];
  const list = new Intl.ListFormat("en").format(
    needed.map(([role, count]) => counted(count, `${role} call`)),
  );
  const price = cost === null ? "price unknown" : cost === 0 ? "free" : `about ${dollars(cost)}`;
  return ["The next ", run, ` will make up to ${list} for it (${price}).`];
}
