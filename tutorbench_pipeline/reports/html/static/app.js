// Draws the view that the address names.

const VIEWS = { results: "Results", cases: "Cases", compare: "Side by side", method: "Rubric and settings" };
// No suite can have these names.
const [OVERVIEW, SKILLS] = ["*overview", "*skills"];
const HOME = "#view=overview";
const page = document.getElementById("page");
const places = new Map();

/** Where an address names a view but no suite, it means the first. */
function suiteNameOf(view) {
  return view.suite ?? (Object.hasOwn(VIEWS, view.view) ? summary.suites[0]?.name : null) ?? OVERVIEW;
}

async function drawPage(view) {
  const name = suiteNameOf(view);
  const suite = summary.suites.find((it) => it.name === name);
  if (suite) return drawSuite(suite, view);
  onShow = {};
  if (name === OVERVIEW) return el("div", { class: "overview" }, drawBlocks(summary.overview));
  return name === SKILLS && summary.skills ? drawBlocks(summary.skills) : drawUnknown("suite", name, HOME);
}

function drawUnknown(what, name, wayOut) {
  return [drawTitle("Not in this report"),
    notice(`This report has no ${what} "${name}". `, el("a", { href: wayOut }, "See what it has"))];
}

async function drawSuite(suite, chosen) {
  const judge = chosen.judge ? suite.judges.find((it) => it.name === chosen.judge) : suite.judges[0];
  const view = { view: "results", ...chosen, suite: suite.name, judge: judge?.name };
  const home = addressOf({ suite: suite.name });
  if (chosen.judge && !judge) return drawUnknown("judge", chosen.judge, home);
  if (!Object.hasOwn(VIEWS, view.view)) return drawUnknown("view", view.view, home);
  const cases = judge && ["cases", "compare"].includes(view.view) && await casesOf(suite);
  // Only after the wait, so that links are never made for a view that has been left meanwhile.
  if (suiteNameOf(route()) === suite.name) onShow = { suite: suite.name, judge: judge?.name };
  return [drawTitle(suite.title), drawToolbar(suite, judge, view), drawView(suite, judge, view, cases)];
}

function drawToolbar(suite, judge, view) {
  const canCompare = judge && (judge.tutors.length > 1 || suite.judges.length > 1);
  const tabs = Object.entries(VIEWS).filter(([name]) => name !== "compare" || canCompare).map(([name, title]) => {
    const metric = ["cases", "compare"].includes(name) && !judge?.metrics[0]?.isTotal && judge?.metrics[0]?.name;
    const pair = name === "compare" && pairOf("tutors", suite, judge);
    const href = addressOf({ suite: suite.name, view: name, judge: view.judge, metric, ...pair });
    return el("a", { href, "data-key": `tab ${name}`, "aria-current": name === view.view && "page" }, title);
  });
  const judges = suite.judges.length > 1 && view.view !== "method"
    && dropDown("Judge", named(suite.judges), judge.name, (name) => go(changed({
      judge: name, other_judge: name === view.other_judge ? judge.name : view.other_judge,
    })));
  return el("div", { class: "toolbar" }, el("nav", { "aria-label": "Views" }, tabs), judges);
}

function drawView(suite, judge, view, cases) {
  if (view.view === "method") return drawBlocks(suite.method);
  if (!judge) return el("section", null, "No tutor takes part in this suite. Add one in models.yaml.");
  if (view.view === "results") return [judge.introduction, judge.results, suite.closing].map(drawBlocks);
  const notices = judge.introduction.filter((it) => it.style === "notice");
  const isPairNamed = view.other_judge || (view.tutor && view.other_tutor);
  const pair = view.view === "compare" && !isPairNamed && pairOf("tutors", suite, judge);
  return [
    notices.length > 0 && folded(`${counted(notices.length, "notice")} on these results`, () => drawBlocks(notices)),
    drawExplorer(cases, suite, judge, { ...view, ...pair }),
  ];
}

function drawPicker() {
  const pages = summary.suites.map((it) => [it.name, it.skill ? `${it.skill}: ${it.title}` : it.title]);
  if (summary.skills) pages.splice(summary.suites.findIndex((it) => it.skill), 0, [SKILLS, "Skills"]);
  return dropDown("Suite", [[OVERVIEW, "Overview"], ...pages], OVERVIEW,
    (name) => go(name === OVERVIEW ? HOME : addressOf({ suite: name })));
}

async function show() {
  const [address, view, from] = [location.hash, route(), shownAddress];
  const [left, returned] = [placeNow(), history.state && places.get(address)];
  page.ariaBusy = true;
  const content = await drawPage(view).catch((error) =>
    [drawTitle("This view can't be shown"), notice(`${error}. Run `, el("code", null, "tutorbench report"), " again.")]);
  if (address !== location.hash) return;
  places.set(from, left);
  setAddress(address, true);
  fill(page, content);
  page.ariaBusy = false;
  document.querySelector("#bar select").value = suiteNameOf(view);
  document.title = `${page.querySelector("h1").textContent} · tutorbench`;
  fitTables();
  if (returned) restorePlace(returned);
  else arrive(view, from == null ? null : left, Object.fromEntries(new URLSearchParams(from?.slice(1))));
  const entry = page.querySelector(".case-list [aria-current]");
  if (entry) entry.parentNode.scrollTop = entry.offsetTop - entry.parentNode.clientHeight / 3;
}

/** A new view starts at its top, and a newly opened case is brought into sight. */
function arrive(view, left, before) {
  if (left) restoreFocus(left);
  if (view.suite !== before.suite || view.view !== before.view) scrollTo(0, 0);
  const detail = page.querySelector(".case-detail");
  if (view.case && detail && (isNarrow() || detail.getBoundingClientRect().top < 0)) detail.scrollIntoView();
}

addEventListener("hashchange", show);

document.getElementById("bar").append(drawPicker());
document.getElementById("published").textContent = `Published ${summary.published}.`;
show();
