// What a save did: what it will cost, and what to look at.

import { counted, dollars, el } from "./dom.js";
import { notify } from "./notice.js";

export function notifySaved(outcome) {
  const {
    question,
    calls,
    cost_usd: cost,
    command,
    notes = [],
    warnings = [],
    proof_faults: faults,
  } = outcome;
  if (!outcome.is_changed)
    return notify("good", `Nothing in ${question.id} has changed. No file was rewritten.`);
  const doubts = [...notes, ...warnings.map(({ message }) => message)];
  if (faults.length) doubts.push(`Its proof fails, so tutorbench check will too. ${faults[0].message}`);
  notify(doubts.length ? "warning" : "good", [
    el("strong", {}, `Saved ${question.id}. `),
    question.form.proof && !faults.length && "Its proof holds. ",
    calls && costWords(calls, cost, command),
    doubts.map((doubt) => `\n${doubt}`),
  ]);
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
