// The address holds the whole view, so that any view can be linked to and Back returns to it.

const route = () => Object.fromEntries([...new URLSearchParams(location.hash.slice(1))].filter(([, value]) => value));
const addressOf = (view) => `#${new URLSearchParams(Object.entries(view).filter(([, value]) => value))}`;
const changed = (changes) => addressOf({ ...route(), ...changes });
const go = (address) => { location.hash = address; };

let shownAddress = null;

/** Records an address that is on show already. The state tells a return to it from a fresh visit. */
function setAddress(address, replaces) {
  history[replaces ? "replaceState" : "pushState"]("shown", "", address || location.href);
  shownAddress = location.hash;
}

/** The suite and the judge on show, which the address may leave to their defaults. */
let onShow = {};

/** Where a `Link` of reports/blocks.py leads. */
function evidence(link) {
  const view = { suite: onShow.suite, view: "cases", ...(link.suite ? {} : onShow), ...link };
  return addressOf(view.view === "cases" ? { ...view, sort: "worst" } : view);
}

// The page is drawn anew for each address, so the browser can't keep the reader's place by itself.
history.scrollRestoration = "manual";

const keyOf = (element) => element.dataset.key ?? element.getAttribute("href");
const controls = (key) => [...document.querySelectorAll("[data-key], a")].filter((it) => keyOf(it) === key);

function placeNow() {
  const key = keyOf(document.activeElement);
  return {
    top: scrollY,
    key,
    nth: key && controls(key).indexOf(document.activeElement),
    open: [...document.querySelectorAll("details")].map((it) => it.open),
  };
}

function restorePlace(place) {
  document.querySelectorAll("details").forEach((it, index) => place.open[index] && unfold(it));
  fitTables();
  restoreFocus(place);
  scrollTo(0, place.top);
}

/** To the same control if the new view has it, and otherwise to its title. */
function restoreFocus({ key, nth }) {
  const control = key && controls(key)[nth];
  (control || document.querySelector("h1")).focus({ preventScroll: true });
}
