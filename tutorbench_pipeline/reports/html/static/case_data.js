// Reads the arrays that reports/html/cases.py writes. A suite's are parsed when its cases are first opened.

const casesBySuite = new Map();

function casesOf(suiteIndex) {
  if (!casesBySuite.has(suiteIndex)) {
    const imageUrls = readJson(`images-${suiteIndex}`);
    casesBySuite.set(suiteIndex, readJson(`cases-${suiteIndex}`).map((record) => readCase(record, imageUrls)));
  }
  return casesBySuite.get(suiteIndex);
}

function readCase([id, type, category, message, history, listing, materials, notes, criteria, reference, replies,
  tags, images, code], imageUrls) {
  return { id, type, category, message, history, listing, materials, notes, criteria, reference, code,
    images: (images ?? []).map(({ name, hash }) => ({ name, url: imageUrls[hash] })),
    tags: Object.entries(tags ?? {}).map(([name, value]) => `${inWords(name)}: ${value}`),
    replies: (replies ?? []).map(readReply) };
}

function readReply([tutor, trial, status, text, transcript, detail, failedRole, isTruncated, verdicts]) {
  return { tutor, trial, status, text, transcript, detail, failedRole, isTruncated,
    verdicts: (verdicts ?? []).map(readVerdict) };
}

function readVerdict([judge, status, percent, gate, scores]) {
  return { judge, status, percent, gate, unreadScores: scores ?? [] };
}

const verdictOf = (reply, judge) => reply.verdicts.find((verdict) => verdict.judge === judge);

/** In the rubric's order. */
function scoresOf(verdict, criteria) {
  return [...verdict.unreadScores].sort(([first], [second]) => first - second).map(
    ([place, status, points, maxPoints, explanation, evidence, isFound, judgePoints, isFailed, lapsed]) => {
      const [criterion, description, isGate] = criteria[place - 1];
      return { criterion, description, isGate, status, points, maxPoints, explanation, evidence,
        isMisquoted: isFound === 0, judgePoints, isFailed, lapsed };
    });
}
