// The Question tab's plain fields.

import { askText } from "../dialogs.js";
import { announceEdit, byId, el, fill, inWords, option } from "../dom.js";

const TEXTS = [
  ...["category", "assignment", "tutor_prompt", "student_message", "student_situation"],
  ...["evaluator_notes", "reference_reply", "answer_reply", "group"],
];
const OTHER_TYPE = " other";

export class QuestionForm {
  #type = "";

  constructor() {
    byId("type").oninput = ({ target }) => {
      if (target.value === OTHER_TYPE) this.#askForType();
      else this.#type = target.value;
    };
  }

  load(suite, form) {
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
    for (const name of TEXTS) byId(name).value = form[name] ?? "";
    byId("exclude").checked = form.exclude;
  }

  /** Results are filed under a question's id, so a saved one keeps it. */
  identify({ id, version, other_fields: others = [] }) {
    Object.assign(byId("id"), { value: id, readOnly: Boolean(version) });
    const words = `Its file also sets ${others.join(", ")}. Saving keeps that as it is.`;
    fill(byId("other-fields"), others.length > 0 && words);
  }

  values() {
    const texts = Object.fromEntries(TEXTS.map((name) => [name, byId(name).value]));
    return { ...texts, type: this.#type, exclude: byId("exclude").checked };
  }

  /** Updates the hints that depend on what has been filled in. */
  describe(attemptCount) {
    const { criteria, questions, assignments } = this.suite;
    const special = criteria.filter((criterion) => criterion.applies_to?.includes(this.#type));
    const isAlwaysSeries = (type) => questions.every((it) => it.type !== type || it.n_attempts > 1);
    const seriesTypes = new Set(questions.map((it) => it.type).filter(isAlwaysSeries));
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
    announceEdit(byId("type"));
  }
}
