// Building the page. Strings only ever become text nodes, so nothing that anyone typed is read as HTML.

export const byId = (id) => document.getElementById(id);

/** An element. `on…` attributes are listeners; false and null attributes and children are left out. */
export function el(name, attributes = {}, ...children) {
  const element = document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key === "value") element.value = value;
    else if (value !== false && value != null) element.setAttribute(key, value === true ? "" : value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

export const button = (label, onclick, attributes = {}) =>
  el("button", { type: "button", onclick, ...attributes }, label);

/** hint_not_solution as "Hint not solution". */
export const inWords = (id) => id.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const dollars = (amount) => `$${amount.toFixed(amount >= 0.1 ? 2 : 4)}`;

/** Left and right arrows move along a row of tabs. */
export function enableArrowKeys(tablist) {
  tablist.addEventListener("keydown", (event) => {
    const tabs = tabsOf(tablist);
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const index = (tabs.indexOf(event.target) + step + tabs.length) % tabs.length;
    tabs[index].click();
    tabsOf(tablist)[index].focus();
  });
}

const tabsOf = (tablist) => [...tablist.querySelectorAll("[role=tab]:not([hidden])")];

export const option = (value, label) => el("option", { value }, label);

/** A control that edits `target[key]`. What is not typed in stays exactly as it was loaded. */
export function bound(name, target, key, attributes = {}, ...children) {
  const control = el(name, { ...attributes, oninput: () => (target[key] = control.value) }, children);
  control.value = target[key];
  return control;
}

export const labelled = (label, control) => el("label", { class: "field" }, label, control);

export function focusFirstControl(element) {
  const controls = [...element.querySelectorAll("input, select, textarea, button")];
  controls.find((control) => control.checkVisibility())?.focus();
}

/** Tells the page of an edit that was not typed, such as a row that was removed. */
export const announceEdit = (element) => element.dispatchEvent(new Event("input", { bubbles: true }));
