// Replies with their scores: as cards, or two side by side with each criterion's reasons in one row.

const REPLIES_AT_ONCE = 24;

function drawReplies(rows, view, measure) {
  const cards = (part) => el("div", { class: "replies" }, part.map(({ reply }) => drawReply(reply, view, measure)));
  const rest = rows.slice(REPLIES_AT_ONCE);
  return [
    rows.length ? cards(rows.slice(0, REPLIES_AT_ONCE)) : note("No tutor has been asked this yet."),
    rest.length > 0 && folded(counted(rest.length, "more reply", "more replies"), () => cards(rest)),
  ];
}

function drawReply(reply, view, measure) {
  const verdict = verdictOf(reply, view.judge);
  const others = reply.verdicts.filter((it) => it !== verdict && it.percent != null && verdict?.percent != null);
  const otherLink = (it) => el("a", { href: addressOf({
    suite: view.suite, view: "compare", judge: view.judge, other_judge: it.judge, tutor: reply.tutor, case: view.case,
  }) }, `${it.judge} ${it.percent.toFixed(0)}%`);
  const scores = chosenFirst(verdict?.scores ?? [], view).filter((it) => it.status !== "no_reply");
  return el("section", { class: "reply" },
    drawHead(reply.tutor, reply, verdict, measure), drawSaid(reply),
    others.length > 0 && note("Other judges:", others.map((it) => [" ", otherLink(it)])),
    el("ul", { class: "scores" }, scores.map((score) => drawScore("li", score, view))));
}

function drawPair({ sides }, view, measure) {
  const [first] = sides;
  const criteria = new Map(sides.flatMap((it) => it.verdict.scores).map((score) => [score.criterion, score]));
  const scoreRow = ({ criterion }) => {
    const scores = sides.map((it) => scoreOf(it.verdict, criterion));
    const kind = scores[0]?.points === scores[1]?.points ? "sides" : "sides differs";
    return el("li", { class: kind }, scores.map((score) => (score ? drawScore("div", score, view) : el("div"))));
  };
  const column = (it) => el("div", null,
    drawHead(it.title, !view.other_judge && it.reply, it.verdict, measure), !view.other_judge && drawSaid(it.reply));
  return el("section", { class: "reply pair" },
    view.other_judge && [drawHead(first.reply.tutor, first.reply), drawSaid(first.reply)],
    el("div", { class: "sides" }, sides.map(column)),
    el("ul", { class: "scores" }, chosenFirst([...criteria.values()], view).map(scoreRow)));
}

const chosenFirst = (scores, { criterion }) =>
  [...scores].sort((first, second) => (second.criterion === criterion) - (first.criterion === criterion));

function drawHead(title, reply, verdict, measure) {
  return el("div", { class: "headline-row" },
    el("h3", null, title), reply?.isRepeated && tag(`trial ${reply.trial}`), verdict && drawOutcome(verdict, measure));
}

function drawSaid(reply) {
  const whose = reply.failedRole === "student" ? " (the simulated student's call)" : "";
  return [
    reply.transcript?.map(drawTurn) ?? (reply.text && el("div", { class: "said tutor" }, reply.text)),
    reply.status !== "ok" && notice(`No reply: ${reply.status}${whose}. ${reply.detail ?? ""}`),
    reply.isTruncated && note("Cut off at the token limit."),
  ];
}

function drawOutcome(verdict, measure) {
  const { status, percent, gate, scores } = verdict;
  const value = measure.of(verdict);
  const passed = scores.some((it) => it.isMinor) ? ["gates passed, points lost", "minor"] : ["gates passed", "pass"];
  return [
    gate && tag(...(gate === "pass" ? passed : ["gate failed", "fail"])),
    value != null && !measure.isTotal
      && tag(`${measure.name} ${value.toFixed(0)}`, "measured", heatStyle(value, measure.isLowerBetter)),
    percent != null && tag(`total ${percent.toFixed(0)}%`, "total", heatStyle(percent)),
    status !== "scored" && tag(inWords(status), "missing"),
  ];
}

function drawScore(element, score, view) {
  const wasChanged = score.judgePoints != null && score.judgePoints !== score.points;
  return el(element, { class: score.criterion === view.criterion && "chosen" },
    el("div", { class: "headline-row" },
      el("b", { title: score.description }, inWords(score.criterion)), drawPoints(score)),
    el("p", null,
      score.explanation || (score.expected != null && `Expected ${score.expected}; read ${score.predicted ?? "nothing"}.`),
      score.quote && [" ", el("q", null, score.quote)],
      score.isMisquoted && " (This quote is not in the reply.)",
      wasChanged && ` The judge gave ${score.judgePoints}.`,
      score.lapsed && ` An earlier rating lapsed: ${score.lapsed}.`));
}

function drawPoints({ status, isGate, isFailed, isMinor, points, max, percent }) {
  if (status !== "scored") return tag(inWords(status), status === "not_applicable" ? "" : "missing");
  if (!isGate) return tag(`${points} / ${max}`, "", heatStyle(percent));
  const grade = max > 1 ? `, ${points} / ${max}` : "";
  return isFailed ? tag(`failed${grade}`, "fail") : tag(`passed${grade}`, isMinor ? "minor" : "pass");
}
