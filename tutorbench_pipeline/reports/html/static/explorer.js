// The list of cases beside the open one. Only one page of the list, and one case, are ever on the page.

const CASES_AT_ONCE = 50;
const SEARCH_DELAY_MS = 150;

function drawExplorer(cases, suite, judge, view) {
  const found = el("div", null, drawFound(cases, suite, judge, view));
  let [timer, hasSearched] = [null, false];
  // The search box stays while the rest is redrawn, and a whole phrase makes one step of Back.
  function search(words) {
    if (!found.isConnected) return;
    setAddress(changed({ search: words, case: "" }), hasSearched);
    hasSearched = true;
    fill(found, drawFound(cases, suite, judge, { ...view, search: words, case: "" }));
  }
  function onSearch(words) {
    clearTimeout(timer);
    timer = setTimeout(search, SEARCH_DELAY_MS, words);
  }
  return [drawFilters(cases, suite, judge, view, onSearch), found];
}

function drawFound(cases, suite, judge, view) {
  const measure = measureOf(view, judge);
  const isPaired = view.view === "compare";
  const found = isPaired ? matchingPairs(cases, view, measure) : matchingCases(cases, view, judge, measure);
  const index = view.case ? found.findIndex(({ item }) => item.id === view.case) : 0;
  const open = found[index];
  const openView = { ...view, case: open?.item.id };
  const detail = open ? [
    drawSteps(found, index),
    drawQuestion(open.item),
    !open.item.hasTexts && drawWithoutTexts(open, view),
    isPaired ? open.rows.map((row) => drawPair(row, openView, measure)) : drawReplies(open.rows, openView, measure),
  ] : el("section", null, whyNothing(cases, view));
  return [
    el("p", { class: "count", role: "status" }, isPaired ? countPairs(found, view, measure) : countReplies(found, cases)),
    whatIsLeftOut(cases, suite, judge, view),
    el("div", { class: "explorer" },
      el("div", { class: "case-detail" }, detail),
      found.length > 0 && drawList(found, index, (rows) => (isPaired ? drawGap(rows[0]) : drawRange(rows, measure)))),
  ];
}

function countReplies(found, cases) {
  const count = found.reduce((sum, { rows }) => sum + rows.length, 0);
  return `${counted(count, "reply", "replies")} in ${found.length.toLocaleString("en")} of ${counted(cases.length, "case")}`;
}

function countPairs(found, view, measure) {
  const gaps = found.flatMap(({ rows }) => rows.map((it) => it.gap));
  const [first, second] = view.other_judge ? [view.judge, view.other_judge] : [view.tutor, view.other_tutor];
  const count = (sign) => gaps.filter((gap) => Math.sign(gap) === sign).length.toLocaleString("en");
  return `${counted(gaps.length, "pair")} scored on both sides, largest gap in ${measure.name} first. `
    + `${first} is higher in ${count(1)}, ${second} in ${count(-1)}, and they are level in ${count(0)}.`;
}

function whatIsLeftOut(cases, suite, judge, view) {
  const tutors = chosenTutors(judge, view);
  const unasked = view.outcome === "pending" ? tutors.reduce((sum, it) => sum + it.nUnasked, 0) : 0;
  const brief = cases.filter((it) => !it.hasTexts).length;
  return [
    unasked > 0 && notice(`In the whole suite, ${counted(unasked, "more reply is", "more replies are")} pending `
      + "because the tutor has not been asked yet, so there is nothing to read."),
    cases.length < suite.nCases && note(`The suite has ${counted(suite.nCases, "question")}. `
      + "Those that no tutor has been asked are left out of this page, with any floor's answers."),
    brief > 0 && note(`To keep this page small, ${counted(brief, "case has", "cases have")} scores but no texts to read or search.`),
  ];
}

function whyNothing(cases, view) {
  if (!view.case) return "No case matches these filters.";
  if (!cases.some((it) => it.id === view.case)) return `This report has no case "${view.case}" in this suite.`;
  const { suite, judge } = view;
  return [`${view.case} doesn't match these filters. `,
    el("a", { href: addressOf({ suite, view: "cases", judge, case: view.case }) }, "Open it without them")];
}

function drawWithoutTexts({ item, rows: [row] }, { suite }) {
  const tutor = (row?.reply ?? row?.sides[0].reply)?.tutor ?? "TUTOR";
  const quoted = (word) => (/^[\w.:/-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  return notice("This case's texts are not in the page. The workbook has them, and so does ",
    el("code", null, `tutorbench show ${quoted(tutor)} ${quoted(item.id)} --suite ${suite}`), ".");
}

const caseLink = (match, attributes, ...content) =>
  el("a", { href: changed({ case: match.item.id }), ...attributes }, content);

function drawSteps(found, index) {
  const step = (by, title) => (found[index + by] ? caseLink(found[index + by], { "data-key": title }, title) : el("span"));
  return el("div", { class: "steps" }, step(-1, "← Previous"),
    el("span", null, `${(index + 1).toLocaleString("en")} of ${found.length.toLocaleString("en")}`), step(1, "Next →"));
}

/** The page of the list that holds the open case. It is one stop for Tab, and the arrow keys move within it. */
function drawList(found, index, drawValue) {
  const start = Math.max(index, 0) - (Math.max(index, 0) % CASES_AT_ONCE);
  const more = (at, title) => found[at] && caseLink(found[at], { class: "more", "data-key": title, tabindex: -1 }, title);
  const entries = found.slice(start, start + CASES_AT_ONCE).map((match, offset) => caseLink(match, {
    "data-case": match.item.id, "data-key": `case ${match.item.id}`,
    "aria-current": start + offset === index && "true", tabindex: start + offset === Math.max(index, 0) ? 0 : -1,
  }, el("b", null, match.item.id), drawValue(match.rows), el("small", null, match.item.message.slice(0, 120))));
  return el("nav", { class: "case-list", "aria-label": "Cases", onkeydown: moveInList },
    more(start - 1, "Earlier cases"), entries, more(start + CASES_AT_ONCE, "Later cases"));
}

function moveInList(event) {
  const { target, currentTarget: list } = event;
  const next = { ArrowDown: target.nextSibling, ArrowUp: target.previousSibling, Home: list.firstChild, End: list.lastChild };
  if (!next[event.key]) return;
  event.preventDefault();
  target.tabIndex = -1;
  withAttributes(next[event.key], { tabindex: 0 }).focus();
}

function drawRange(rows, measure) {
  const values = rows.map((it) => it.value).filter((it) => it != null);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const text = [...new Set([low.toFixed(0), high.toFixed(0)])].join(" to ");
  return [
    rows.some((it) => it.isFailed) && tag("gate", "fail"),
    values.length > 0 && tag(text, "value", heatStyle(measure.isLowerBetter ? high : low, measure.isLowerBetter)),
  ];
}

const drawGap = ({ sides }) => tag(sides.map((it) => it.value.toFixed(0)).join(" vs "), "value");
