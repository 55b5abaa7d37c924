// Which cases and replies an address asks for, and in what order. Nothing here touches the page.

/** In place of a tutor's name: every tutor but the controls and floors. */
const REAL_TUTORS = "*real";

const chosenTutors = (judge, { tutor }) =>
  judge.tutors.filter((it) => !tutor || it.name === tutor || (tutor === REAL_TUTORS && !it.isYardstick));

/** Each has a title, a test of a whole verdict, and a test of one score for when a criterion is chosen. */
const OUTCOMES = new Map(Object.entries({
  low: ["Under 50%", (verdict, value) => value != null && value < 50],
  full: ["At 100%", (verdict, value) => value === 100],
  gate: ["Failed a gate", (verdict) => verdict.gate === "fail", (score) => score.isFailed],
  minor: ["Lost points on a gate", (verdict) => verdict.scores.some((it) => it.isMinor), (score) => score.isMinor],
  passed: ["Passed the gates", (verdict) => verdict.gate === "pass", (score) => score.status === "scored" && !score.isFailed],
  absent: ["Absent", (verdict) => verdict.status === "absent", (score) => score.status === "no_reply"],
  judge_failed: ["Judge failed", (verdict) => verdict.status === "judge_failed", (score) => score.status === "judge_failed"],
  pending: ["Pending", (verdict) => verdict.status === "pending", (score) => score.status === "pending"],
  not_applicable: ["Not applicable", (verdict, value) => verdict.status === "scored" && value == null,
    (score) => score.status === "not_applicable"],
  unparsed: ["Unparsed", (verdict) => verdict.scores.some((it) => it.isUnparsed), (score) => score.isUnparsed],
  cut_off: ["Cut off", (verdict, value, reply) => reply.isTruncated && reply.status === "ok"],
}));

/** The figure that replies are sorted by: a criterion's share of its points, a metric, or the total. */
function measureOf({ criterion, metric }, judge) {
  if (criterion) return { name: inWords(criterion), of: (verdict) => scoreOf(verdict, criterion)?.percent };
  if (!metric) return { name: "total", isTotal: true, of: (verdict) => verdict?.percent };
  return { ...judge.metrics.find((it) => it.name === metric), name: inWords(metric),
    of: (verdict) => verdict?.metrics.find(([name]) => name === metric)?.[1] };
}

/** The cases that pass the filters, each with those of its replies that hold the search words. */
function searched(cases, view) {
  const words = view.search?.trim().toLowerCase();
  const mentions = (...texts) => texts.some((text) => text?.toLowerCase().includes(words));
  const said = (turns) => (turns ?? []).map((turn) => turn.text);
  const isInReply = (reply) => mentions(reply.text, ...said(reply.transcript))
    || reply.verdicts.some(({ judge, scores }) => [view.judge, view.other_judge].includes(judge)
      && scores.some((it) => mentions(it.explanation, it.criterion, inWords(it.criterion))));
  return cases
    .filter((item) => ["type", "category"].every((field) => !view[field] || item[field] === view[field])
      && (!view.tag || item.tags.get(view.tag) === view.value))
    .map((item) => {
      const isInCase = !words
        || mentions(item.id, item.message, item.listing, item.criteria, item.task, ...said(item.history), ...item.tags.values());
      return { item, isInCase, replies: isInCase ? item.replies : item.replies.filter(isInReply) };
    });
}

function hasOutcome(reply, view, measure) {
  const verdict = verdictOf(reply, view.judge);
  const score = view.criterion && scoreOf(verdict, view.criterion);
  if (view.criterion && !score) return false;
  if (!view.outcome) return true;
  // Earlier pages had one choice for both.
  if (view.outcome === "unscored") return ["judge_failed", "pending"].includes(verdict?.status);
  const [, ofVerdict, ofScore] = OUTCOMES.get(view.outcome) ?? [];
  return verdict && (score && ofScore ? ofScore(score) : ofVerdict?.(verdict, measure.of(verdict), reply));
}

/** Compares lists of numbers, item by item. What is missing comes last: an absent reply is not a bad one. */
function byKeys({ keys: first }, { keys: second }) {
  const index = first.findIndex((key, at) => (key ?? Infinity) !== (second[at] ?? Infinity));
  return index < 0 ? 0 : (first[index] ?? Infinity) - (second[index] ?? Infinity);
}

/** A case stands where its first reply does, and shows that reply's value. */
function matchingCases(cases, view, judge, measure) {
  const direction = { worst: 1, best: -1 }[view.sort];
  const sign = direction * (measure.isLowerBetter ? -1 : 1);
  const places = new Map(judge.tutors.map(({ name }, place) => [name, place]));
  const tutors = new Set(chosenTutors(judge, view).map((it) => it.name));
  const found = [];
  for (const { item, isInCase, replies } of searched(cases, view)) {
    const rows = replies.filter((it) => (!view.tutor || tutors.has(it.tutor)) && hasOutcome(it, view, measure)).map((reply) => {
      const verdict = verdictOf(reply, view.judge);
      const [value, isFailed] = [measure.of(verdict), verdict?.gate === "fail"];
      const merit = direction
        ? [value == null ? null : sign * value, -direction * isFailed, +!item.hasTexts, direction * (verdict?.percent ?? 0)]
        : [];
      return { reply, value, isFailed, merit, keys: [...merit, reply.trial, places.get(reply.tutor)] };
    }).sort(byKeys);
    if (rows.length || (isInCase && !view.tutor && !view.outcome && !view.criterion)) {
      found.push({ item, rows, keys: rows[0]?.merit ?? [null, 0, 0, 0] });
    }
  }
  return direction ? found.sort(byKeys) : found;
}

/** Two tutors' replies in the same trial, or two judges' verdicts on the same reply, largest gap first. */
function matchingPairs(cases, view, measure) {
  const side = (title, reply, judge) => {
    const verdict = reply && verdictOf(reply, judge);
    return { title, reply, verdict, value: measure.of(verdict) };
  };
  const found = [];
  for (const { item, replies } of searched(cases, view)) {
    const rows = item.replies.filter((it) => !view.tutor || it.tutor === view.tutor).map((reply) => {
      const other = item.replies.find((it) => it.tutor === view.other_tutor && it.trial === reply.trial);
      const sides = view.other_judge
        ? [side(view.judge, reply, view.judge), side(view.other_judge, reply, view.other_judge)]
        : [side(view.tutor, reply, view.judge), side(view.other_tutor, other, view.judge)];
      const gap = sides[0].value - sides[1].value;
      return { sides, gap, keys: [-Math.abs(gap), +!item.hasTexts] };
    }).filter(({ sides }) => sides.every((it) => it.value != null) && sides.some((it) => replies.includes(it.reply)));
    if (rows.length) found.push({ item, rows: rows.sort(byKeys), keys: rows[0].keys });
  }
  return found.sort(byKeys);
}
