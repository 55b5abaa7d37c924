// One case: what the student brought, then the replies side by side.

const REPLIES_AT_ONCE = 24;
const SPEAKERS = { student: "Student", tutor: "Tutor", tool: "Tool" };

const tag = (text, kind = "", style = null) => el("span", { class: `tag ${kind}`, style }, text);
const passage = (text) => el("div", { class: "said" }, text);

function drawTurn({ role, text, call }) {
  return el("div", { class: `said ${role}` }, el("b", null, SPEAKERS[role], call && `: ${call}`), text);
}

function drawCase(item, replies, judge, criteria) {
  const cards = el("div", { class: "replies" });
  const more = el("button", { onclick: showMore }, "Show more replies");
  function showMore() {
    const next = replies.slice(cards.children.length, cards.children.length + REPLIES_AT_ONCE);
    cards.append(...next.map((reply) => drawReply(reply, judge, criteria)));
    more.hidden = cards.children.length === replies.length;
  }
  showMore();
  const none = !replies.length && el("p", { class: "note" }, "No tutor has been asked this yet.");
  return [drawQuestion(item), none, cards, more];
}

function drawQuestion(item) {
  const extras = [
    ["Materials", item.materials],
    ["Notes for scorers", item.notes],
    ["This question's own criteria", item.criteria],
    ["Reference reply", item.reference],
  ];
  return el("section", { class: "question" },
    el("div", { class: "headline-row" },
      el("h2", null, item.id), [item.type, item.category].map((label) => label && tag(inWords(label))),
      item.tags.map((label) => tag(label))),
    (item.history ?? []).map(drawTurn),
    drawTurn({ role: "student", text: item.message }),
    item.images.map(({ name, url }) => el("figure", null, el("figcaption", null, name), el("img", { src: url, alt: name }))),
    item.code?.map(drawCode) ?? (item.listing && el("pre", { tabindex: 0 }, item.listing)),
    extras.map(([title, text]) => text && folded(title, () => passage(text))));
}

function drawCode([name, runs]) {
  return el("figure", null, el("figcaption", null, name),
    el("pre", { tabindex: 0 }, runs.map(([part, text]) => (part ? el("span", { class: `code-${part}` }, text) : text))));
}

function drawReply(reply, judge, criteria) {
  const verdict = verdictOf(reply, judge);
  const others = reply.verdicts.filter((it) => it !== verdict && it.percent != null);
  return el("section", { class: "reply" },
    el("div", { class: "headline-row" },
      el("h3", null, reply.tutor), tag(`trial ${reply.trial}`), verdict && drawOutcome(verdict)),
    reply.transcript?.map(drawTurn) ?? (reply.text && el("div", { class: "said tutor" }, reply.text)),
    reply.status !== "ok" && el("p", { class: "notice" }, whyAbsent(reply)),
    reply.isTruncated && el("p", { class: "note" }, "Cut off at the token limit."),
    others.length > 0 && el("p", { class: "note" },
      `Other judges: ${others.map((it) => `${it.judge} ${it.percent.toFixed(0)}%`).join(", ")}`),
    verdict && el("ul", { class: "scores" }, scoresOf(verdict, criteria).map(drawScore)));
}

function whyAbsent({ status, failedRole, detail }) {
  const whose = failedRole === "student" ? " (the simulated student's call)" : "";
  return `No reply: ${status}${whose}. ${detail ?? ""}`;
}

function drawOutcome({ status, percent, gate }) {
  return [
    gate && tag(gate === "pass" ? "gates passed" : "gate failed", gate),
    percent != null && tag(`${percent.toFixed(0)}%`, "total", heatStyle(percent)),
    status !== "scored" && tag(inWords(status), "missing"),
  ];
}

function drawScore(score) {
  const wasChanged = score.judgePoints != null && score.judgePoints !== score.points;
  return el("li", null,
    el("div", { class: "headline-row" },
      el("b", { title: score.description }, inWords(score.criterion)), drawPoints(score)),
    el("p", null,
      score.explanation,
      score.evidence && [" ", el("q", null, score.evidence)],
      score.isMisquoted && " (This quote is not in the reply.)",
      wasChanged && ` The judge gave ${score.judgePoints}.`,
      score.lapsed && ` An earlier rating lapsed: ${score.lapsed}.`));
}

function drawPoints({ status, isGate, isFailed, points, maxPoints }) {
  if (status !== "scored") return tag(inWords(status), status === "not_applicable" ? "" : "missing");
  if (isGate) return isFailed ? tag("failed", "fail") : tag("passed", "pass");
  return tag(`${points} / ${maxPoints}`, "", heatStyle((100 * points) / maxPoints));
}
