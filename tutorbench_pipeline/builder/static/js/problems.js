// Problems and warnings, each shown at its field.

import { byId, el, fill, focusFirstControl } from "./dom.js";
import { revealPartOf } from "./form/parts.js";
import { panelOf, showPanel, tabs } from "./side-panel.js";

const CONTROLS = "input:not([type=checkbox]), select, textarea";
const fields = () => [...document.querySelectorAll("[data-field]")];
const controlsOf = (field) =>
  [...field.querySelectorAll(CONTROLS)].filter((it) => it.closest("[data-field]") === field);
let lastId = 0;
const idOf = (element) => (element.id ||= `note-${++lastId}`);

export function showProblems(problems, warnings = []) {
  for (const field of fields()) {
    const isHere = (it) => it.field === field.dataset.field;
    const notes = [
      note(field, "problem", problems.filter(isHere)),
      note(field, "caution", warnings.filter(isHere)),
    ];
    const isInvalid = problems.some(isHere);
    const described = [...notes, ...field.querySelectorAll(":scope > .hint")].map(idOf).join(" ");
    field.classList.toggle("invalid", isInvalid);
    for (const control of controlsOf(field)) {
      control.setAttribute("aria-invalid", String(isInvalid));
      control.setAttribute("aria-describedby", described);
    }
    if (isInvalid || warnings.some(isHere)) revealPartOf(field);
    if (isInvalid && field.tagName === "DETAILS") field.open = true;
  }
  const placed = new Set(fields().map((field) => field.dataset.field));
  const unplaced = (list, kind) =>
    list.filter(({ field }) => !placed.has(field)).map(({ message }) => el("p", { class: kind }, message));
  fill(byId("other-problems"), unplaced(problems, "problem"), unplaced(warnings, "caution"));
  for (const tab of tabs()) {
    const count = panelOf(tab).querySelectorAll(".invalid").length;
    fill(tab.querySelector(".count"), count > 0 && String(count));
  }
}

function note(field, kind, problems) {
  const element = field.querySelector(`:scope > .${kind}`) ?? field.appendChild(el("p", { class: kind }));
  return fill(element, problems.map(({ message }) => message).join(" "));
}

/** Whether a field of the form still has a box to fill in. */
export function hasBlank(name) {
  const field = fields().find((it) => it.dataset.field === name && byId("side").contains(it));
  if (!field) return false;
  return !controlsOf(field).length || controlsOf(field).some((control) => !control.value);
}

export function focusFirstProblem() {
  const field = document.querySelector("[role=tabpanel] .invalid");
  if (!field) return;
  showPanel(field.closest("[role=tabpanel]"));
  const blank = controlsOf(field).find((control) => !control.value);
  if (blank) blank.focus();
  else focusFirstControl(field);
  field.querySelector(":scope > .problem").scrollIntoView({ block: "nearest" });
}
