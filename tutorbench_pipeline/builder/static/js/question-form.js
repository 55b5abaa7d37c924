// The Question tab.

import { askText } from "./dialogs.js";
import { byId, el, fill, inWords } from "./dom.js";

const TEXTS = ["category", "student_message", "evaluator_notes", "reference_reply", "answer_reply"];
const OTHER_TYPE = " other";

const option = (value, label) => el("option", { value }, label);

export class QuestionForm {
  constructor(onChange) {
    byId("question-panel").addEventListener("input", async ({ target }) => {
      if (target.value === OTHER_TYPE) await this.#askForType();
      this.#type = byId("type").value;
      onChange();
    });
  }

  #type = "";

  load(suite, { id, version, form, other_fields: others = [] }) {
    this.suite = suite;
    this.#offerTypes(form.type);
    const assignments = [...new Set([...Object.keys(suite.assignments), form.assignment])].filter(Boolean);
    fill(
      byId("assignment"),
      option("", "None"),
      assignments.map((name) => option(name, name)),
    );
    const categories = new Set(suite.questions.map((question) => question.category).filter(Boolean));
    fill(
      byId("categories"),
      [...categories].sort().map((name) => option(name)),
    );
    for (const name of [...TEXTS, "assignment"]) byId(name).value = form[name];
    byId("exclude").checked = form.exclude;
    this.setIdentity(id, version);
    const words = `Its file also sets ${others.join(", ")}. Saving keeps them as they are.`;
    fill(byId("other-fields"), others.length > 0 && words);
  }

  /** Results are filed under a question's id, so a saved one keeps it. */
  setIdentity(id, version) {
    byId("id").value = id;
    byId("id").readOnly = Boolean(version);
  }

  get id() {
    return byId("id").value;
  }

  values() {
    const texts = Object.fromEntries([...TEXTS, "assignment"].map((name) => [name, byId(name).value]));
    return { ...texts, type: this.#type, exclude: byId("exclude").checked };
  }

  /** Updates the hints that depend on what has been filled in. */
  describe(attemptCount) {
    const { criteria, questions, assignments } = this.suite;
    const special = criteria.filter((criterion) => criterion.applies_to?.includes(this.#type));
    const seriesTypes = new Set(questions.filter((it) => it.n_programs > 1).map((it) => it.type));
    const [usual] = seriesTypes;
    const isSeries = seriesTypes.has(this.#type);
    fill(
      byId("type-hint"),
      special.map((criterion) => `Also scored on: ${criterion.description.split(/(?<=[?.])\s/)[0]} `),
      attemptCount > 1 &&
        usual &&
        !isSeries &&
        el("strong", {}, `Several attempts suit “${inWords(usual)}”.`),
      attemptCount < 2 &&
        isSeries &&
        el("strong", {}, "Add each of the student's tries with “+ Add attempt”."),
    );
    const assignment = assignments[byId("assignment").value];
    byId("assignment-preview").hidden = !assignment;
    fill(byId("assignment-text"), assignment);
  }

  #offerTypes(chosen) {
    const types = [...new Set([...this.suite.types, chosen])].filter(Boolean);
    const options = types.map((type) => option(type, inWords(type)));
    fill(byId("type"), !chosen && option("", "Choose…"), options, option(OTHER_TYPE, "Another type…"));
    byId("type").value = this.#type = chosen;
  }

  async #askForType() {
    const hint = "The suite's rubric decides which criteria each type is scored on.";
    this.#offerTypes(
      (await askText({ title: "Another type", label: "Name of the type", hint })) || this.#type,
    );
  }
}
