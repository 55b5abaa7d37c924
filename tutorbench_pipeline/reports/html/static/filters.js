// The controls above the cases. Each changes the address, and the page follows.

const SORTS = [["", "Suite's order"], ["worst", "Worst first"], ["best", "Best first"]];
const named = (list) => list.map(({ name }) => [name, name]);

/** The open case may not pass the new filters, so it leaves the address. */
const refilter = (changes) => go(changed({ ...changes, case: "" }));

function drawFilters(cases, suite, judge, view, onSearch) {
  const choose = (label, field, options) => dropDown(label, options, view[field] ?? "", (it) => refilter({ [field]: it }));
  const anyOf = (label, field, options) => (options.length > 1 || view[field]) && choose(label, field, [["", "Any"], ...options]);
  const valuesOf = (field) => [...new Set(cases.map((it) => it[field]))].filter(Boolean).map((it) => [it, inWords(it)]);
  const tutors = named(judge.tutors);
  const real = judge.tutors.some((it) => it.isYardstick) || view.tutor === REAL_TUTORS
    ? [[REAL_TUTORS, "Any but controls and floors"]] : [];
  const own = view.view === "cases"
    ? [anyOf("Tutor", "tutor", [...real, ...tutors]),
      anyOf("Outcome", "outcome", [...OUTCOMES].map(([key, [title]]) => [key, title])),
      choose("Order", "sort", SORTS)]
    : [drawWhatToCompare(suite, judge, view), view.other_judge
      ? [choose("Other judge", "other_judge", named(suite.judges)), anyOf("Tutor", "tutor", tutors)]
      : [choose("Tutor", "tutor", tutors), choose("Other tutor", "other_tutor", tutors)]];
  return el("div", { class: "filters" }, own, drawMeasures(suite, judge, view),
    anyOf("Type", "type", valuesOf("type")), anyOf("Category", "category", valuesOf("category")), drawTags(cases, view),
    el("label", { class: "search" }, el("span", null, "Search"), el("input", {
      type: "search", value: view.search, "data-key": "Search",
      oninput: (event) => onSearch(event.target.value),
    })));
}

/** The first two tutors, or the judge on show and the next. */
function pairOf(kind, suite, judge) {
  const real = judge.tutors.filter((it) => !it.isYardstick);
  const [first, second] = [...new Set([...real, ...judge.tutors])];
  return kind === "tutors" && second
    ? { tutor: first.name, other_tutor: second.name, other_judge: "" }
    : { tutor: "", other_tutor: "", other_judge: suite.judges.find((it) => it !== judge)?.name };
}

function drawWhatToCompare(suite, judge, view) {
  return suite.judges.length > 1 && judge.tutors.length > 1 && dropDown("Compare",
    [["tutors", "Two tutors"], ["judges", "Two judges"]], view.other_judge ? "judges" : "tutors",
    (kind) => refilter(pairOf(kind, suite, judge)));
}

function drawMeasures(suite, judge, view) {
  const options = [
    ["", "Total"],
    ...judge.metrics.map(({ name }) => [`metric:${name}`, `Metric: ${inWords(name)}`]),
    ...suite.criteria.map(([name, , isGate]) => [`criterion:${name}`, `${isGate ? "Gate" : "Criterion"}: ${inWords(name)}`]),
  ];
  const chosen = view.criterion ? `criterion:${view.criterion}` : view.metric ? `metric:${view.metric}` : "";
  return dropDown("Measure", options, chosen, (choice) => {
    const [kind, ...name] = choice.split(":");
    refilter({ metric: "", criterion: "", [kind]: name.join(":") });
  });
}

function drawTags(cases, view) {
  const option = (name, value) => [JSON.stringify([name, value]), `${inWords(name)}: ${value}`];
  const options = [...new Map(cases.flatMap((item) => [...item.tags].map((pair) => option(...pair))))]
    .sort(([, first], [, second]) => first.localeCompare(second, "en", { numeric: true }));
  const chosen = view.tag ? option(view.tag, view.value)[0] : "";
  return (options.length > 0 || view.tag) && dropDown("Tag", [["", "Any"], ...options], chosen, (choice) => {
    const [name, value] = choice ? JSON.parse(choice) : [];
    refilter({ tag: name, value });
  });
}
