// Reads the arrays that reports/html/cases.py writes. A suite's are unpacked when its cases are first opened.

const summary = JSON.parse(document.getElementById("summary").textContent);
const casesBySuite = new Map();

function casesOf(suite) {
  if (!casesBySuite.has(suite)) casesBySuite.set(suite, readCases(suite));
  return casesBySuite.get(suite);
}

async function readCases(suite) {
  const index = summary.suites.indexOf(suite);
  const shared = new Map(await unpack(`shared-${index}`));
  return (await unpack(`cases-${index}`)).map((record) => readCase(record, shared, suite.criteria));
}

async function unpack(id) {
  const { type, textContent: text } = document.getElementById(id);
  if (type === "application/json") return JSON.parse(text);
  const bytes = Uint8Array.fromBase64?.(text) ?? Uint8Array.from(atob(text), (it) => it.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** A case that is held without its texts ends after its replies, and its replies and scores end early too. */
function readCase([id, type, category, tags, message, replies, history, criteria, images, hashes, code], shared, rubric) {
  const [listing, materials, notes, reference, task, drawings] = (hashes ?? []).map((hash) => shared.get(hash));
  const isRepeated = replies?.some(([, trial]) => trial > 1);
  return { id, type, category, message, history, criteria, code, listing, materials, notes, reference, task, drawings,
    hasTexts: Boolean(hashes),
    tags: new Map(Object.entries(tags ?? {}).map(([name, value]) => [name, String(value)])),
    images: (images ?? []).map(({ name, hash }) => ({ name, url: shared.get(hash) })),
    replies: (replies ?? []).map((reply) => readReply(reply, rubric, isRepeated)) };
}

function readReply([tutor, trial, status, isTruncated, verdicts, text, transcript, detail, failedRole], rubric, isRepeated) {
  return { tutor, trial, isRepeated, status, isTruncated, text, transcript, detail, failedRole,
    verdicts: (verdicts ?? []).map(([judge, status, percent, gate, scores, metrics]) => ({
      judge, status, percent, gate, metrics: metrics ?? [],
      scores: (scores ?? []).sort(([first], [second]) => first - second).map((score) => readScore(score, rubric)),
    })) };
}

function readScore([place, status, points, min, max, isFailed, isUnparsed, explanation, quote, isFound, judgePoints,
  lapsed, expected, predicted], rubric) {
  const [criterion, description, isGate] = rubric[place - 1];
  return { criterion, description, isGate, points, max, isFailed, isUnparsed, explanation, quote, judgePoints, lapsed,
    expected, predicted,
    status: status || "scored",
    percent: points == null ? null : (100 * (points - min)) / (max - min || 1),
    isMinor: isGate && !isFailed && points != null && points < max,
    isMisquoted: isFound === 0 };
}

const verdictOf = (reply, judge) => reply.verdicts.find((verdict) => verdict.judge === judge);
const scoreOf = (verdict, criterion) => verdict?.scores.find((score) => score.criterion === criterion);
