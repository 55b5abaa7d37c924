// The list of cases and its filters. Only a page of the list, and one case, are ever on the page.

const CASES_AT_ONCE = 100;
const OUTCOMES = {
  "": ["Any outcome", () => true],
  low: ["Scored under 50%", (verdict) => verdict?.percent != null && verdict.percent < 50],
  full: ["Full marks", (verdict) => verdict?.percent === 100],
  gate: ["Failed a gate", (verdict) => verdict?.gate === "fail"],
  absent: ["Absent", (verdict) => verdict?.status === "absent"],
  unscored: ["Judge failed or pending", (verdict) => ["judge_failed", "pending"].includes(verdict?.status)],
};

const filtersBySuite = new Map();

/** The cases that pass the filters, each with those of its replies that do. */
function matching(cases, filters, judge) {
  const words = filters.search.trim().toLowerCase();
  const mentions = (...texts) => texts.some((text) => text?.toLowerCase().includes(words));
  const hasOutcome = OUTCOMES[filters.outcome][1];
  const found = [];
  for (const item of cases) {
    if ((filters.type && item.type !== filters.type) || (filters.category && item.category !== filters.category)) continue;
    const isMentioned = !words || mentions(item.id, item.message, item.listing, ...item.tags);
    const replies = item.replies.filter((reply) =>
      (!filters.tutor || reply.tutor === filters.tutor)
      && hasOutcome(verdictOf(reply, judge))
      && (isMentioned || mentions(reply.text, ...(reply.transcript ?? []).map((turn) => turn.text))));
    if (replies.length || (isMentioned && !filters.tutor && !filters.outcome)) found.push({ item, replies });
  }
  return found;
}

function drawFilters(cases, tutors, filters, onChange) {
  const set = (name) => (value) => { filters[name] = value; onChange(); };
  const oneOf = (name, values, show) => {
    const distinct = [...new Set(values)].filter(Boolean);
    const options = [["", `Any ${name}`], ...distinct.map((value) => [value, show(value)])];
    return distinct.length > 1 && dropDown(`Filter by ${name}`, options, filters[name], set(name));
  };
  const outcomes = Object.entries(OUTCOMES).map(([key, [label]]) => [key, label]);
  return el("div", { class: "filters" },
    el("input", {
      type: "search", value: filters.search, placeholder: "Search questions and replies", "aria-label": "Search",
      oninput: (event) => set("search")(event.target.value),
    }),
    oneOf("type", cases.map((item) => item.type), inWords),
    oneOf("category", cases.map((item) => item.category), inWords),
    oneOf("tutor", tutors, String),
    dropDown("Filter by outcome", outcomes, filters.outcome, set("outcome")));
}

function drawCases(suiteIndex, suite, judge, caseId, onOpen) {
  const cases = casesOf(suiteIndex);
  if (!filtersBySuite.has(suiteIndex)) {
    filtersBySuite.set(suiteIndex, { search: "", type: "", category: "", tutor: "", outcome: "" });
  }
  const filters = filtersBySuite.get(suiteIndex);
  const list = el("section", { class: "case-list" });
  const detail = el("div", { class: "case-detail" });
  const place = (reply) => judge.tutors.indexOf(reply.tutor);

  function open({ item, replies }) {
    caseId = item.id;
    for (const button of list.querySelectorAll("[data-case]")) {
      if (button.dataset.case === caseId) button.setAttribute("aria-current", "true");
      else button.removeAttribute("aria-current");
    }
    replies.sort((first, second) => first.trial - second.trial || place(first) - place(second));
    fill(detail, drawCase(item, replies, judge.name, suite.criteria));
  }

  function choose(match) {
    open(match);
    onOpen(caseId);
    if (detail.getBoundingClientRect().top < 0) detail.scrollIntoView();
  }

  function extendList(found, start) {
    const end = start + CASES_AT_ONCE;
    list.append(...found.slice(start, end).map((match) =>
      el("button", { "data-case": match.item.id, onclick: () => choose(match) },
        el("b", null, match.item.id), el("small", null, match.item.message.slice(0, 120)))));
    const more = el("button", { onclick: () => { more.remove(); extendList(found, end); } }, "Show more cases");
    if (end < found.length) list.append(more);
  }

  function refresh() {
    const found = matching(cases, filters, judge.name);
    const count = `${found.length.toLocaleString("en")} of ${cases.length.toLocaleString("en")} cases`;
    fill(list, el("p", { class: "note", role: "status" }, count));
    extendList(found, 0);
    if (found.length) open(found.find(({ item }) => item.id === caseId) ?? found[0]);
    else fill(detail, el("section", null, "No case matches these filters."));
  }

  refresh();
  return [drawFilters(cases, judge.tutors, filters, refresh), el("div", { class: "explorer" }, list, detail)];
}
