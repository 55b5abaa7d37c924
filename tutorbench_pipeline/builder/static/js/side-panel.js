// The tabs beside the blocks.

import { byId, enableArrowKeys } from "./dom.js";

export const tabs = () => [...byId("panel-tabs").children];
export const panelOf = (tab) => byId(tab.getAttribute("aria-controls"));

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
