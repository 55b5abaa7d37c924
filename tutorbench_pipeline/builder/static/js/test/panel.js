// The Test tab: put the draft to a tutor and a judge.

import { isStopped } from "../api.js";
import { button, byId, el, fill } from "../dom.js";
import { contentOf } from "../draft.js";
import { report } from "../notice.js";
import { promptOf, resultOf } from "./result.js";

export class TestPanel {
  /** The open question's results by tutor and judge, so that one never stands under another's name. */
  #results = new Map();
  /** Tests go on when another question is opened, since their calls are paid for. */
  #running = new Set();

  constructor(draft, checker) {
    Object.assign(this, { draft, checker });
    byId("ask").onclick = () => this.#send("test", resultOf);
    byId("preview").onclick = () => this.#send("prompt", (it) => promptOf(it.prompt, true));
    byId("tutor").onchange = byId("judge").onchange = () => this.#showResult();
    byId("test-tab").addEventListener("click", () => this.#offerModels());
  }

  reset() {
    this.#results = new Map();
    this.#showResult();
  }

  noteEdit() {
    const tested = this.#results.get(choice())?.content;
    byId("test-is-old").hidden = !tested || tested === contentOf(this.draft.values());
  }

  #showResult() {
    fill(byId("test-result"), this.#results.get(choice())?.shown);
    this.noteEdit();
  }

  async #offerModels() {
    try {
      const { tutors, judges, installed } = await this.draft.api.models();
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
      if (isStopped(error)) report(error);
      else fill(byId("models-hint"), error.message);
    }
    for (const id of ["ask", "preview"]) byId(id).disabled = !byId("tutor").value;
    this.#showResult();
  }

  async #send(action, draw) {
    const [{ api, opening }, draft, results, key] = [
      this.draft,
      this.draft.values(),
      this.#results,
      choice(),
    ];
    const test = {
      id: crypto.randomUUID(),
      draft,
      tutor: byId("tutor").value,
      judge: byId("judge").value || null,
    };
    const same = JSON.stringify([action, opening, key, contentOf(draft)]);
    if (this.#running.has(same)) return;
    this.#running.add(same);
    results.delete(key);
    this.#showResult();
    const row = action === "test" && this.#showWaiting(test, api, () => this.#running.delete(same));
    try {
      results.set(key, { shown: draw(await api[action](test)), content: contentOf(draft) });
    } catch (error) {
      if (isStopped(error)) report(error);
      else if (error.problems?.length)
        opening === this.draft.opening && this.checker.refuse("test", error.problems);
      else if (!results.has(key)) results.set(key, { shown: el("p", { class: "problem" }, error.message) });
    }
    this.#running.delete(same);
    if (row) removeRow(row);
    if (results === this.#results && key === choice()) this.#showResult();
  }

  #showWaiting({ id, draft, tutor, judge }, api, onCancel) {
    const words = el(
      "span",
      { class: "waiting" },
      `Waiting for ${tutor}${judge ? ` and ${judge}` : ""} on ${draft.id}…`,
    );
    const cancel = button("Cancel", () => {
      onCancel();
      byId("ask").focus();
      cancel.remove();
      fill(words, "Cancelling. A reply that comes in the next few seconds is kept.");
      api.cancel({ id }).catch(report);
    });
    return byId("running-tests").appendChild(el("p", {}, words, cancel));
  }
}

const choice = () => JSON.stringify([byId("tutor").value, byId("judge").value]);

function removeRow(row) {
  if (row.contains(document.activeElement)) byId("ask").focus();
  row.remove();
}

function group(label, choices) {
  const options = choices.map(([value, words]) => el("option", { value }, words));
  return options.length > 0 && el("optgroup", { label }, options);
}

function offer(select, ...groups) {
  const chosen = select.value;
  fill(select, groups);
  if ([...select.options].some((option) => option.value === chosen)) select.value = chosen;
}
