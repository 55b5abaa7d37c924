// Questions that need an answer before anything else happens.

import { button, el } from "./dom.js";

/** Resolves to true if the user goes ahead. */
export function confirmAction({ title, text, action, cancel = "Cancel" }) {
  return show({ title, action, cancel, isRisky: true }, el("p", {}, text));
}

/** Resolves to the text, or to null if the user cancels. */
export async function askText({ title, label, hint, value = "", hasLines = false }) {
  const input = el(hasLines ? "textarea" : "input", { value, autofocus: true, rows: hasLines && 8 });
  const field = el("label", { class: "field" }, label, hint && el("span", { class: "hint" }, hint), input);
  const isAccepted = await show({ title, action: "OK", cancel: "Cancel" }, field);
  return isAccepted ? (hasLines ? input.value : input.value.trim()) : null;
}

export function showText(title, text) {
  return show({ title, action: "Close" }, el("pre", { tabindex: 0 }, text));
}

/** Calls back with the files that the user picks, if any. */
export function pickFiles(attributes, onFiles) {
  const picker = el("input", { type: "file", ...attributes, onchange: () => onFiles([...picker.files]) });
  picker.click();
}

function show({ title, action, cancel, isRisky = false }, body) {
  const accept = (event) => {
    event.preventDefault();
    dialog.close("yes");
  };
  const buttons = el(
    "div",
    { class: "buttons" },
    cancel && button(cancel, () => dialog.close(), { autofocus: isRisky }),
    el("button", { class: isRisky ? "danger" : "primary" }, action),
  );
  const form = el("form", { onsubmit: accept }, el("h2", {}, title), body, buttons);
  const dialog = el("dialog", { "aria-label": title }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
