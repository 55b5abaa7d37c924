// What a test found: the reply, the prompt, the gates and the scores.

import { counted, dollars, el, inWords } from "../dom.js";

const SPEAKERS = { system: "Instructions", user: "Student", assistant: "Tutor" };
const NO_REPLY = {
  empty: "The reply was empty.",
  blocked: "The reply was blocked.",
  error: "The call failed.",
};
const UNSCORED = { not_applicable: "n/a", pending: "not scored", judge_failed: "not scored" };

export function resultOf(result) {
  const { tutor, judge, status, turns, findings, verdict } = result;
  const unfinished = turns.length ? "The dialogue stops here." : "There is no reply.";
  const absence = `${NO_REPLY[status] ?? unfinished} ${result.detail}`;
  const failedGates = [...findings, ...(verdict?.scores ?? [])].filter(({ gate }) => gate === "fail");
  return [
    el("h3", {}, `Reply from ${tutor}`),
    turns.map(({ role, text }) =>
      el("p", { class: `bubble ${role}` }, role !== "tutor" && `${inWords(role)}: `, text),
    ),
    status !== "ok" && el("p", { class: "problem" }, absence),
    result.is_truncated && el("p", { class: "hint" }, "It was cut off at its token limit."),
    el("p", { class: "hint" }, spendingOf(result)),
    failedGates.length > 0 && gateFailure(failedGates),
    promptOf(result.prompt, false),
    findings.length > 0 && [el("h3", {}, "Rule findings"), scoreTable(findings)],
    verdict && verdictOf(verdict, judge),
  ];
}

function gateFailure(gates) {
  const reason = ({ criterion, explanation }) => [
    el("strong", {}, `It fails the gate “${inWords(criterion)}”. `),
    `${explanation}\n`,
  ];
  const meaning = "A gate is passed or failed, and counted apart from the score. No score makes up for it.";
  return el("p", { class: "box bad" }, gates.map(reason), meaning);
}

function spendingOf({ calls_made: made, cost_usd: cost, status, prompt }) {
  if (made)
    return `Made ${counted(made, "call")}${cost ? ` for ${dollars(cost)}` : ""}, which a run will reuse.`;
  return status !== "error" && prompt && "No new call: this was asked before, and the answer was kept.";
}

export function promptOf(prompt, isOpen) {
  if (!prompt)
    return isOpen && el("p", { class: "hint" }, "This tutor repeats a written reply, so it gets no prompt.");
  const part = (title, text) => [el("h4", {}, title), el("pre", { tabindex: 0 }, text)];
  return el(
    "details",
    { class: "card", id: "prompt", open: isOpen },
    el("summary", {}, "The exact prompt"),
    prompt.messages.map(({ role, text }) => part(SPEAKERS[role] ?? role, text)),
    Object.keys(prompt.settings).length > 0 && part("Settings", JSON.stringify(prompt.settings, null, 2)),
  );
}

function verdictOf({ percent, gate, scores }, judge) {
  const failure = scores.find((score) => score.status === "judge_failed");
  const rows = scores.map((score) =>
    score.status === "judge_failed" ? { ...score, explanation: "" } : score,
  );
  const total =
    gate === "fail" ? `Fails a gate; otherwise ${Math.round(percent)}%` : `${Math.round(percent)}%`;
  return [
    el(
      "h3",
      {},
      `Scores from ${judge}`,
      percent !== null && el("span", { class: gate === "fail" ? "badge bad" : "badge" }, total),
    ),
    failure &&
      el(
        "p",
        { class: "problem" },
        `The judge failed, which says nothing of the reply. ${failure.explanation}`,
      ),
    scoreTable(rows),
  ];
}

function scoreTable(scores) {
  const row = (score) => {
    const [grade, figure] = gradeOf(score);
    return el(
      "tr",
      {},
      el("th", { scope: "row" }, inWords(score.criterion), el("span", { class: "hint" }, score.explanation)),
      el("td", {}, el("span", { class: `points ${grade}` }, figure)),
    );
  };
  return el("table", {}, el("tbody", {}, scores.map(row)));
}

function gradeOf({ points, max_points: most, status, gate, is_cap: isCap }) {
  if (points === null) return ["", UNSCORED[status] ?? "n/a"];
  if (gate && !isCap) return gate === "pass" ? ["full", "gate passed"] : ["none", "gate failed"];
  if (points === most) return ["full", isCap ? "passes" : `${most} / ${most}`];
  return [points ? "part" : "none", `${isCap ? "at most " : ""}${Number(points.toFixed(2))} / ${most}`];
}
