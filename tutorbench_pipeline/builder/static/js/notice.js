// The one line under the header that says what just happened.

import { getStart, isStopped } from "./api.js";
import { button, byId, el, fill } from "./dom.js";

const RETRY_MS = 1500;
let isWaitingForServer = false;

/** `kind` is good, warning or bad. Returns the notice, for `clearNotice`. */
export function notify(kind, words, ...actions) {
  const close = button("×", () => clearNotice(), { class: "quiet", "aria-label": "Dismiss" });
  const notice = el("div", { class: `notice ${kind}` }, el("p", {}, words), actions, close);
  clearNotice();
  fill(byId("notice"), notice);
  return notice;
}

/** Given a notice, it clears only that one, and not a later one. */
export function clearNotice(notice = byId("notice").firstChild) {
  if (notice?.contains(document.activeElement)) byId("side").focus({ preventScroll: true });
  notice?.remove();
}

export function report(error, before = "") {
  if (!isStopped(error)) return notify("bad", before + error.message);
  const advice = ["Start ", el("code", {}, "tutorbench builder"), " again: your work is still here."];
  notify("bad", [`${before}${error.message} `, advice]).id = "stopped";
  if (!isWaitingForServer) waitForServer();
}

/** Runs an action of the user's, and shows why if it fails. */
export const reporting =
  (action) =>
  (...values) =>
    action(...values).catch(report);

async function waitForServer() {
  isWaitingForServer = true;
  do await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  while (await getStart().then(() => false, isStopped));
  isWaitingForServer = false;
  if (byId("stopped")) notify("good", "The builder is back. Save any unsaved changes.");
}
