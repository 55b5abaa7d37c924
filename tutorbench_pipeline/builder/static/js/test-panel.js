// The Test tab: put the draft to a tutor, and see what it was sent, what it said and how that scores.

import { byId, counted, dollars, el, fill, inWords } from "./dom.js";

const SPEAKERS = { system: "Instructions", user: "Student", assistant: "Tutor" };
const NO_REPLY = {
  empty: "The reply was empty.",
  blocked: "The reply was blocked.",
  error: "The call failed.",
};
const UNSCORED = { not_applicable: "n/a", pending: "not scored", judge_failed: "not scored" };

export class TestPanel {
  /** Counts questions opened, so that a slow reply is not shown under the next one. */
  #opening = 0;
  #tested = null;

  constructor({ getDraft, onInvalid }) {
    this.getDraft = getDraft;
    this.onInvalid = onInvalid;
    byId("ask").onclick = () => this.#send("test", `Waiting for ${byId("tutor").value}…`, resultOf);
    byId("preview").onclick = () =>
      this.#send("prompt", "Writing the prompt…", (it) => promptOf(it.prompt, true));
    byId("test-tab").addEventListener("click", () => this.#offerModels());
  }

  reset(api) {
    this.api = api;
    this.#opening += 1;
    this.#tested = null;
    this.noteEdit();
    fill(byId("test-result"));
  }

  noteEdit() {
    byId("test-is-old").hidden = this.#tested === null || this.#tested === contentOf(this.getDraft());
  }

  async #offerModels() {
    try {
      const { tutors, judges, installed } = await this.api.models();
      const named = (members) =>
        members.map(({ name, model }) => [name, name === model ? name : `${name} (${model})`]);
      const ollama = group(
        "Installed in Ollama",
        installed.map((name) => [name, name]),
      );
      const models = tutors.filter((tutor) => tutor.kind === "model");
      const written = tutors.filter((tutor) => tutor.kind !== "model");
      offer(
        byId("tutor"),
        group("Tutors", named(models)),
        ollama,
        group("Written replies (no call)", named(written)),
      );
      const none = el("option", { value: "" }, "No judge: rules only");
      offer(byId("judge"), none, group("Judges", named(judges)), ollama && ollama.cloneNode(true));
      const advice = "No model is set up yet. Start Ollama, or add a tutor to data_sources/models.yaml.";
      fill(byId("models-hint"), !models.length && !installed.length && advice);
    } catch (error) {
      fill(byId("models-hint"), error.message);
    }
    this.#enable(true);
  }

  #enable(isEnabled) {
    for (const id of ["ask", "preview"]) byId(id).disabled = !isEnabled || !byId("tutor").value;
  }

  async #send(action, waitingWords, draw) {
    if (byId("test-result").ariaBusy === "true") return;
    const [opening, draft, output] = [this.#opening, this.getDraft(), byId("test-result")];
    output.ariaBusy = "true";
    fill(output, el("p", { class: "waiting" }, waitingWords));
    try {
      const answer = await this.api[action]({
        draft,
        tutor: byId("tutor").value,
        judge: byId("judge").value || null,
      });
      if (opening !== this.#opening) return;
      this.#tested = contentOf(draft);
      fill(output, draw(answer));
    } catch (error) {
      if (opening !== this.#opening) return;
      this.#tested = null;
      fill(output, !error.problems?.length && el("p", { class: "problem" }, error.message));
      if (error.problems?.length) this.onInvalid(error.problems);
    } finally {
      output.ariaBusy = "false";
      this.noteEdit();
    }
  }
}

const contentOf = ({ form, programs }) => JSON.stringify([form, programs]);

function group(label, choices) {
  const options = choices.map(([value, words]) => el("option", { value }, words));
  return options.length > 0 && el("optgroup", { label }, options);
}

function offer(select, ...groups) {
  const chosen = select.value;
  fill(select, groups);
  if ([...select.options].some((option) => option.value === chosen)) select.value = chosen;
}

function resultOf(result) {
  const { status, turns, findings, verdict } = result;
  const unfinished = turns.length ? "The dialogue stops here." : "There is no reply.";
  const absence = `${NO_REPLY[status] ?? unfinished} ${result.detail}`;
  return [
    el("h3", {}, "Reply"),
    turns.map(({ role, text }) =>
      el("p", { class: `bubble ${role}` }, role !== "tutor" && `${inWords(role)}: `, text),
    ),
    status !== "ok" && el("p", { class: "problem" }, absence),
    result.is_truncated && el("p", { class: "hint" }, "It was cut off at its token limit."),
    el("p", { class: "hint" }, spendingOf(result)),
    promptOf(result.prompt, false),
    findings.length > 0 && [el("h3", {}, "Rule findings"), scoreTable(findings)],
    verdict && verdictOf(verdict),
  ];
}

function spendingOf({ calls_made: made, cost_usd: cost, status, prompt }) {
  if (made)
    return `Made ${counted(made, "call")}${cost ? ` for ${dollars(cost)}` : ""}, which a run will reuse.`;
  return status !== "error" && prompt && "No new call: this was asked before, and the answer was kept.";
}

function promptOf(prompt, isOpen) {
  if (!prompt)
    return isOpen && el("p", { class: "hint" }, "This tutor repeats a written reply, so it gets no prompt.");
  const part = (title, text) => [el("h4", {}, title), el("pre", { tabindex: 0 }, text)];
  return el(
    "details",
    { class: "card", id: "prompt", open: isOpen },
    el("summary", {}, "The exact prompt"),
    prompt.messages.map(({ role, text }) => part(SPEAKERS[role] ?? role, text)),
    Object.keys(prompt.settings).length > 0 && part("Settings", JSON.stringify(prompt.settings, null, 2)),
  );
}

function verdictOf({ percent, gate, scores }) {
  const failure = scores.find((score) => score.status === "judge_failed");
  const rows = scores.map((score) =>
    score.status === "judge_failed" ? { ...score, explanation: "" } : score,
  );
  return [
    el(
      "h3",
      {},
      "Judge's scores",
      percent !== null && el("span", { class: "badge" }, `${Math.round(percent)}%`),
    ),
    failure &&
      el(
        "p",
        { class: "problem" },
        `The judge failed, which says nothing of the reply. ${failure.explanation}`,
      ),
    gate === "fail" && el("p", { class: "problem" }, "The reply fails a gate."),
    scoreTable(rows),
  ];
}

function scoreTable(scores) {
  const row = ({ criterion, points, max_points: most, explanation, status, is_cap: isCap }) => {
    const grade = points === null ? "" : points === most ? "full" : points ? "part" : "none";
    const limit = isCap && points < most ? "at most " : "";
    const figure =
      points === null ? (UNSCORED[status] ?? "n/a") : `${limit}${Number(points.toFixed(2))} / ${most}`;
    return el(
      "tr",
      {},
      el("th", { scope: "row" }, inWords(criterion), el("span", { class: "hint" }, explanation)),
      el("td", {}, el("span", { class: `points ${grade}` }, isCap && points === most ? "passes" : figure)),
    );
  };
  return el("table", {}, el("tbody", {}, scores.map(row)));
}
