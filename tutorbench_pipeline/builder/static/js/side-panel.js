// The tabs beside the blocks, and the problems shown at their fields.

import { byId, el, enableArrowKeys, fill } from "./dom.js";

const tabs = () => [...byId("panel-tabs").children];
const fields = () => [...document.querySelectorAll("[data-field]")];
const panelOf = (tab) => byId(tab.getAttribute("aria-controls"));

export function setUpTabs() {
  for (const tab of tabs()) tab.addEventListener("click", () => showPanel(panelOf(tab)));
  enableArrowKeys(byId("panel-tabs"));
}

export function showPanel(panel) {
  for (const tab of tabs()) {
    tab.setAttribute("aria-selected", String(panelOf(tab) === panel));
    panelOf(tab).hidden = panelOf(tab) !== panel;
  }
}

export function showProblems(problems) {
  const messagesAt = (test) => problems.filter(({ field }) => test(field)).map(({ message }) => message);
  for (const field of fields()) {
    const messages = messagesAt((name) => name === field.dataset.field);
    const note = field.querySelector(".problem");
    fill(note, messages.join(" "));
    field.classList.toggle("invalid", messages.length > 0);
    for (const input of field.querySelectorAll("input, select, textarea")) {
      input.setAttribute("aria-invalid", String(messages.length > 0));
      input.setAttribute("aria-describedby", `${note.id} ${field.querySelector(".hint")?.id ?? ""}`.trim());
    }
    if (messages.length && field.tagName === "DETAILS") field.open = true;
  }
  const placed = new Set(fields().map((field) => field.dataset.field));
  fill(
    byId("other-problems"),
    messagesAt((name) => !placed.has(name)).map((it) => el("p", { class: "problem" }, it)),
  );
  for (const tab of tabs()) {
    const count = panelOf(tab).querySelectorAll(".invalid").length;
    fill(tab.querySelector(".count"), count > 0 && String(count));
  }
}

export function focusFirstProblem() {
  const field = document.querySelector("[role=tabpanel] .invalid");
  if (!field) return;
  showPanel(field.closest("[role=tabpanel]"));
  field.querySelector("input, select, textarea").focus();
  field.querySelector(".problem").scrollIntoView({ block: "nearest" });
}
