// Opens, checks and saves the question on screen.

import { getStart, suiteApi } from "./api.js";
import { Attempts, STARTER } from "./attempts.js";
import { confirmAction } from "./dialogs.js";
import { button, byId, el, fill } from "./dom.js";
import { clearNotice, notify, notifySaved } from "./notice.js";
import { QuestionForm } from "./question-form.js";
import { drawQuestionList } from "./question-list.js";
import { RubricForm } from "./rubric-form.js";
import { focusFirstProblem, setUpTabs, showPanel, showProblems } from "./side-panel.js";
import { TestPanel } from "./test-panel.js";

const CHECK_DELAY_MS = 400;
const BLANK_TEXTS = {
  category: "",
  student_message: "",
  evaluator_notes: "",
  reference_reply: "",
  answer_reply: "",
};

const questionForm = new QuestionForm(edited);
const rubricForm = new RubricForm(edited);
const testPanel = new TestPanel({ getDraft, onInvalid: (problems) => refuse("test", problems) });
let attempts, api, suite;
/** The question on screen: its version and origin, and `clean`, its draft when there was nothing to lose. */
let open = null;
let checkTimer;
let isSaving = false;

function getDraft() {
  const form = { ...questionForm.values(), ...rubricForm.values() };
  return {
    id: questionForm.id,
    form,
    programs: attempts.programs(),
    version: open.version,
    copy_of: open.copyOf,
  };
}

const usesBlocks = () => suite.questions.some((question) => question.n_programs);
const hasUnsavedWork = () => open !== null && JSON.stringify(getDraft()) !== open.clean;

/** Runs an action of the user's, and shows why if it fails. */
const reporting =
  (action) =>
  (...values) =>
    action(...values).catch((error) => notify("bad", error.message));

async function mayLeave() {
  if (!hasUnsavedWork()) return true;
  const text = `Your changes to ${questionForm.id || "this question"} will be lost.`;
  return confirmAction({
    title: "Leave without saving?",
    text,
    action: "Discard changes",
    cancel: "Keep editing",
  });
}

function show(question) {
  clearNotice();
  open = { version: question.version, copyOf: null, touched: new Set() };
  questionForm.load(suite, question);
  rubricForm.load(suite, question.form);
  attempts.load(question.programs);
  open.clean = JSON.stringify(getDraft());
  testPanel.reset(api);
  showProblems([]);
  showPanel(byId("question-panel"));
  byId("question-panel").scrollTop = 0;
  locate();
  edited();
}

/** Marks the open question in the list and in the address, so that reloading comes back to it. */
function locate() {
  const id = open.version ? questionForm.id : null;
  drawQuestionList(suite.questions, id, reporting(openQuestion));
  history.replaceState(
    null,
    "",
    `?${new URLSearchParams({ suite: suite.name, ...(id && { question: id }) })}`,
  );
}

function edited() {
  const draft = getDraft();
  const isDirty = JSON.stringify(draft) !== open.clean;
  rubricForm.setType(draft.form.type);
  questionForm.describe(draft.programs.length);
  testPanel.noteEdit();
  fill(byId("title"), open.version ? draft.id : "New question");
  fill(byId("state"), isDirty ? "Unsaved changes" : open.version && "Saved");
  byId("state").classList.toggle("unsaved", isDirty);
  byId("duplicate").hidden = !open.version;
  clearTimeout(checkTimer);
  checkTimer = setTimeout(reporting(check), CHECK_DELAY_MS);
}

async function check() {
  const [draft, checking] = [getDraft(), open];
  const { problems } = await api.check(draft);
  if (checking !== open || JSON.stringify(draft) !== JSON.stringify(getDraft())) return;
  // A blank that the teacher has not reached yet is no mistake.
  const isEarly = ({ field }) =>
    !open.touched.has(field) && (draft.form[field] === "" || isNewCriterion(draft, field));
  showProblems(open.isRefused ? problems : problems.filter((problem) => !isEarly(problem)));
  if (open.isRefused && !problems.length) {
    open.isRefused = false;
    clearNotice();
  }
}

const isNewCriterion = (draft, field) =>
  draft.form.criteria[/^criteria\.(\d+)$/.exec(field)?.[1]]?.position === null;

function refuse(action, problems) {
  open.isRefused = true;
  showProblems(problems);
  notify("bad", `Fix what is marked in red, then ${action} again.`);
  focusFirstProblem();
}

async function openSuite(name, questionId) {
  const overview = await suiteApi(name).overview();
  [api, suite] = [suiteApi(name), overview];
  byId("suite").value = name;
  byId("search").value = "";
  byId("no-blocks").hidden = usesBlocks() || !suite.questions.length;
  show(blankQuestion());
  byId("workbench").inert = false;
  if (questionId) show(await api.question(questionId));
}

async function openQuestion(id) {
  if (!(await mayLeave())) return;
  const [question, overview] = await Promise.all([api.question(id), api.overview()]);
  suite = overview;
  show(question);
  byId("questions").querySelector("[aria-current]")?.focus();
}

function blankQuestion() {
  const assignments = Object.keys(suite.assignments);
  const assignment = assignments.length === 1 ? assignments[0] : "";
  const form = {
    ...BLANK_TEXTS,
    type: suite.types[0] ?? "",
    assignment,
    rubric: {},
    criteria: [],
    exclude: false,
  };
  return { id: suite.next_id, version: null, form, programs: usesBlocks() ? [STARTER] : [] };
}

async function startNew() {
  if (!(await mayLeave())) return;
  suite = await api.overview();
  show(blankQuestion());
}

/** Turns what is on screen, edits included, into a new question. */
async function duplicate() {
  suite = await api.overview();
  const original = questionForm.id;
  Object.assign(open, { version: null, copyOf: original, clean: null });
  questionForm.setIdentity(suite.next_id, null);
  notify("good", `This is a copy of ${original}. Saving adds it as a new question.`);
  showPanel(byId("question-panel"));
  byId("id").focus();
  locate();
  edited();
}

async function save() {
  if (isSaving || !open) return;
  isSaving = true;
  const focused = document.activeElement;
  Blockly.hideChaff();
  const draft = getDraft();
  // An edit made, or a question opened, while the request was out would be taken for the one saved.
  document.body.inert = true;
  fill(byId("state"), "Saving…");
  const outcome = await api.save(draft).catch((error) => error);
  if (!(outcome instanceof Error)) suite = await api.overview().catch(() => suite);
  document.body.inert = isSaving = false;
  focused?.focus();
  if (outcome instanceof Error) explainUnsaved(outcome, draft.id);
  else adopt(outcome);
  edited();
}

/** The blocks are left as they are, which keeps their undo history. */
function adopt(outcome) {
  const { question } = outcome;
  Object.assign(open, { version: question.version, copyOf: null, isRefused: false });
  questionForm.load(suite, question);
  rubricForm.load(suite, question.form);
  open.clean = JSON.stringify(getDraft());
  showProblems([]);
  locate();
  notifySaved(outcome);
}

function explainUnsaved(error, id) {
  if (error.problems?.length) return refuse("save", error.problems);
  if (error.status !== 409) return notify("bad", error.message);
  const theirs = button(
    "Open the version on disk",
    reporting(() => openQuestion(id)),
  );
  notify("bad", error.message, theirs, button("Keep mine as a new question", reporting(duplicate)));
}

async function switchSuite() {
  const name = byId("suite").value;
  if (suite) byId("suite").value = suite.name;
  if (await mayLeave()) await openSuite(name);
}

function listen() {
  byId("new").onclick = reporting(async () => suite && startNew());
  byId("duplicate").onclick = reporting(duplicate);
  byId("save").onclick = reporting(save);
  byId("suite").onchange = reporting(switchSuite);
  byId("side").addEventListener("focusout", ({ target, relatedTarget }) => {
    const field = target.closest("[data-field]");
    if (!field || field.contains(relatedTarget) || open.touched.has(field.dataset.field)) return;
    open.touched.add(field.dataset.field);
    if (!isSaving) edited();
  });
  addEventListener("beforeunload", (event) => hasUnsavedWork() && event.preventDefault());
  addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey) || document.querySelector("dialog")) return;
    event.preventDefault();
    reporting(save)();
  });
}

async function start() {
  const { suites, limits, table } = await getStart();
  if (!suites.length)
    throw new Error("This workspace has no suite to write questions for. Add one under data_sources/suites.");
  attempts = new Attempts(table, limits, edited);
  fill(
    byId("suite"),
    suites.map((name) => el("option", { value: name }, name)),
  );
  setUpTabs();
  listen();
  const wanted = new URLSearchParams(location.search);
  await openSuite(
    suites.includes(wanted.get("suite")) ? wanted.get("suite") : suites[0],
    wanted.get("question"),
  );
}

await reporting(start)();
document.body.dataset.ready = "true";
