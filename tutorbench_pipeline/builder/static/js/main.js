// Opens, duplicates and saves questions.

import { getStart, suiteApi } from "./api.js";
import { Checker } from "./checker.js";
import { confirmAction } from "./dialogs.js";
import { button, byId, fill, option } from "./dom.js";
import { Draft } from "./draft.js";
import { clearNotice, notify, report, reporting } from "./notice.js";
import { drawQuestionList } from "./question-list.js";
import { RunPanel } from "./run/panel.js";
import { notifySaved } from "./saved-notice.js";
import { setUpTabs, showPanel } from "./side-panel.js";
import { TestPanel } from "./test/panel.js";
import { acceptFiles } from "./uploads.js";

const CHANGED_ON_DISK = 409;
let draft, checker, panels;
let lastAction = Promise.resolve();

/** These actions run one after another, so that none finds the question half opened or half saved. */
const inTurn =
  (action) =>
  (...values) =>
    (lastAction = lastAction.then(() => action(...values)).catch(report));

function edited() {
  const { isDirty, isSaving, version } = draft;
  draft.describe();
  for (const panel of panels) panel.noteEdit();
  fill(byId("title"), version ? draft.id : "New question");
  fill(byId("state"), isSaving ? "Saving…" : isDirty ? "Unsaved changes" : version && "Saved");
  byId("state").classList.toggle("unsaved", isDirty);
  byId("duplicate").hidden = !version;
  checker.schedule();
}

/** Marks the open question in the list and in the address, so that reloading comes back to it. */
function locate() {
  const { suite } = draft;
  const id = draft.version ? draft.id : null;
  drawQuestionList(suite.questions, id, (other) => open(suite.name, other));
  history.replaceState(
    null,
    "",
    `?${new URLSearchParams({ suite: suite.name, ...(id && { question: id }) })}`,
  );
}

async function mayLeave() {
  if (!draft.isDirty) return true;
  const text = `Your changes to ${draft.id || "this question"} will be lost.`;
  return confirmAction({
    title: "Leave without saving?",
    text,
    action: "Discard changes",
    cancel: "Keep editing",
  });
}

/** With no id, it starts a new question. Resolves to true if it did open one. */
const open = inTurn(async (name, id) => {
  const api = suiteApi(name);
  const [suite, question] = await Promise.all([api.overview(), id ? api.question(id) : undefined]);
  // Asked last, so that it covers what was typed while those were on their way.
  if (!(await mayLeave())) return false;
  if (name !== draft.suite?.name) byId("search").value = "";
  byId("suite").value = name;
  byId("workbench").inert = false;
  clearNotice();
  showPanel(byId("question-panel"));
  draft.load(suite, question);
  for (const part of [checker, ...panels]) part.reset();
  byId("question-panel").scrollTop = 0;
  locate();
  edited();
  return true;
});

const duplicate = inTurn(async ({ mayAsk }) => {
  // The second click of a double click finds the copy already made.
  if (!draft.version) return;
  const original = draft.id;
  const text = `Your unsaved changes go to the copy, and ${original} stays as it was last saved.`;
  const question = { title: "Duplicate without saving?", text, action: "Move them to the copy" };
  if (mayAsk && draft.isDirty && !(await confirmAction(question))) return;
  draft.suite = await draft.api.overview();
  const changes = draft.isDirty ? ", with your unsaved changes" : "";
  draft.becomeCopy();
  notify("good", `This is a copy of ${original}${changes}. Saving adds it as a new question.`);
  showPanel(byId("question-panel"));
  byId("id").focus();
  locate();
  edited();
});

const save = inTurn(async () => {
  if (!draft.suite) return;
  Blockly.hideChaff();
  try {
    const outcome = await draft.save();
    draft.suite = await draft.api.overview().catch(() => draft.suite);
    checker.reset(outcome.warnings);
    locate();
    notifySaved(outcome);
  } catch (error) {
    explainUnsaved(error);
  }
  edited();
});

function explainUnsaved(error) {
  if (error.problems?.length) return checker.refuse("save", error.problems);
  if (error.status !== CHANGED_ON_DISK) return report(error, "Not saved. ");
  const theirs = button("Open the version on disk", () => open(draft.suite.name, draft.id));
  const mine = button("Keep mine as a new question", () => duplicate({ mayAsk: false }));
  notify("bad", error.message, theirs, mine);
}

function listen() {
  const isRepeat = (event) => event.detail > 1 || event.repeat;
  byId("new").onclick = async () => (await open(byId("suite").value)) === true && byId("id").focus();
  byId("duplicate").onclick = (event) => isRepeat(event) || duplicate({ mayAsk: true });
  byId("save").onclick = (event) => isRepeat(event) || save();
  byId("suite").onchange = async ({ target }) => {
    const name = target.value;
    if ((await open(name)) !== true && draft.suite && target.value === name) target.value = draft.suite.name;
  };
  addEventListener("beforeunload", (event) => draft.isDirty && event.preventDefault());
  const onKey = (event) => {
    if (event.key?.toLowerCase() !== "s" || !(event.ctrlKey || event.metaKey) || event.altKey) return;
    event.preventDefault();
    if (!isRepeat(event) && !document.querySelector("dialog")) save();
  };
  addEventListener("keydown", onKey, { capture: true });
}

async function start() {
  const { suites, ...setUp } = await getStart();
  if (!suites.length)
    throw new Error("This workspace has no suite to write questions for. Run tutorbench new-suite.");
  setUpTabs();
  draft = new Draft(setUp, edited);
  checker = new Checker(draft);
  panels = [new RunPanel(draft, checker), new TestPanel(draft, checker)];
  acceptFiles(draft, setUp.limits);
  fill(
    byId("suite"),
    suites.map((name) => option(name, name)),
  );
  listen();
  const wanted = new URLSearchParams(location.search);
  const name = (byId("suite").value = suites.includes(wanted.get("suite")) ? wanted.get("suite") : suites[0]);
  if ((await open(name)) === true && wanted.get("question")) await open(name, wanted.get("question"));
}

await reporting(start)();
document.body.dataset.ready = "true";
