// Chooses what to show. The address holds the choice, so that Back works and a case can be linked to.

const summary = readJson("summary");
const VIEWS = { results: "Results", cases: "Cases", method: "Rubric and settings" };
// No suite can have this name.
const SKILLS = "*skills";

const route = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const address = (changes) => `#${new URLSearchParams({ ...route(), ...changes })}`;

function drawSuite(suite) {
  const chosen = route();
  const view = Object.hasOwn(VIEWS, chosen.view) ? chosen.view : "results";
  const judge = suite.judges.find((it) => it.name === chosen.judge) ?? suite.judges[0];
  const tabs = Object.entries(VIEWS).map(([name, title]) =>
    el("a", { href: address({ view: name }), "aria-current": name === view && "page" }, title));
  const judges = suite.judges.length > 1 && view !== "method" && el("label", null, "Judge ",
    dropDown("Judge", suite.judges.map((it) => [it.name, it.name]), judge.name,
      (name) => { location.hash = address({ judge: name }); }));
  return [
    drawBlocks(suite.introduction),
    el("div", { class: "toolbar" }, el("nav", null, tabs), judges),
    drawView(suite, view, judge, chosen.case),
  ];
}

function drawView(suite, view, judge, caseId) {
  if (view === "method") return drawBlocks(suite.method);
  if (!judge) return el("section", null, "No tutor takes part in this suite. Add one in models.yaml.");
  if (view === "results") return [drawBlocks(judge.results), drawTradeoffs(judge), drawBlocks(suite.closing)];
  const remember = (id) => history.replaceState(null, "", address({ case: id }));
  return drawCases(summary.suites.indexOf(suite), suite, judge, caseId, remember);
}

function show() {
  const pages = summary.suites.map((it) => [it.name, it.skill ? `${it.skill}: ${it.title}` : it.title]);
  if (summary.skills) pages.splice(summary.suites.findIndex((it) => it.skill), 0, [SKILLS, "Skills: all tasks"]);
  const [name, title] = pages.find(([it]) => it === route().suite) ?? pages[0] ?? [null, "No results"];
  const suite = summary.suites.find((it) => it.name === name);
  const bar = document.getElementById("bar");
  const picker = bar.querySelector("select");
  const goTo = (it) => { location.hash = `#${new URLSearchParams({ suite: it })}`; };
  if (picker) picker.value = name;
  else if (pages.length > 1) bar.append(dropDown("Suite", pages, name, goTo));
  const content = suite ? drawSuite(suite) : summary.skills ? drawBlocks(summary.skills) : el("h1", null, title);
  fill(document.getElementById("page"), content, drawBlocks(summary.notices));
  document.title = `${title} · tutorbench`;
  drawCharts();
}

document.getElementById("published").textContent = `Published ${summary.published}. Charts by Chart.js.`;
addEventListener("hashchange", show);
show();
