// The Rubric tab: changes to the suite's criteria for this question, and criteria of its own.

import { button, byId, el, fill, inWords } from "./dom.js";

const applies = (criterion, type) => !criterion.applies_to || criterion.applies_to.includes(type);
const isChanged = ({ add, description, anchors }) =>
  Boolean(add || description || Object.keys(anchors).length);

export class RubricForm {
  #overrides = new Map();
  #own = [];
  #type = null;

  constructor(onChange) {
    this.onChange = onChange;
    byId("add-criterion").onclick = () => {
      this.#own.push({ id: "", description: "", anchors: { 0: "", 1: "", 2: "" }, position: null });
      this.#drawOwn();
      byId("own-criteria").lastChild.querySelector("input").focus();
      onChange();
    };
  }

  load(suite, form) {
    const { rubric, criteria } = structuredClone(form);
    this.shared = suite.criteria;
    this.#overrides = new Map(Object.entries(rubric));
    this.#own = criteria;
    this.#type = form.type;
    this.#drawShared();
    this.#drawOwn();
  }

  setType(type) {
    if (type === this.#type) return;
    this.#type = type;
    this.#drawShared();
  }

  values() {
    const changed = [...this.#overrides].filter(([, override]) => isChanged(override));
    return structuredClone({ rubric: Object.fromEntries(changed), criteria: this.#own });
  }

  /** A changed criterion stays on show when it no longer applies, so that its change can be taken back. */
  #drawShared() {
    const { rubric } = this.values();
    const shown = this.shared.filter((it) => applies(it, this.#type) || Object.hasOwn(rubric, it.id));
    const strays = Object.keys(rubric).filter((id) => !shown.some((criterion) => criterion.id === id));
    const criteria = [...shown, ...strays.map((id) => ({ id, description: "" }))];
    fill(
      byId("shared-criteria"),
      criteria.map((criterion) => this.#sharedCard(criterion)),
    );
  }

  #sharedCard(criterion) {
    const { id } = criterion;
    if (!this.#overrides.has(id)) this.#overrides.set(id, { add: "", description: "", anchors: {} });
    const override = this.#overrides.get(id);
    const badge = el("span", { class: "badge" }, "changed");
    const undo = button("Use the suite's wording", () => {
      this.#overrides.delete(id);
      const fresh = this.#sharedCard(criterion);
      card.replaceWith(fresh);
      fresh.open = true;
      fresh.querySelector("summary").focus();
      this.onChange();
    });
    const mark = () => (badge.hidden = undo.hidden = !isChanged(override));
    const edit = (change) => (text) => {
      change(text);
      mark();
      this.onChange();
    };
    const anchors = { ...(Object.keys(override.anchors).length ? override.anchors : criterion.anchors) };
    const setAnchor = (score) => (text) => {
      anchors[score] = text;
      override.anchors = JSON.stringify(anchors) === JSON.stringify(criterion.anchors) ? {} : anchors;
    };
    const setDescription = (text) => (override.description = text === criterion.description ? "" : text);
    const card = el(
      "details",
      { class: "card", "data-field": `rubric.${id}` },
      el("summary", {}, inWords(id), badge),
      criterion.scored_by === "rule" &&
        el("p", { class: "hint" }, "A rule scores this, whatever its wording."),
      textBox(
        "Extra guidance for this question",
        override.add,
        edit((text) => (override.add = text)),
      ),
      textBox("What the judge is asked", override.description || criterion.description, edit(setDescription)),
      Object.entries(anchors).map(([score, text]) => textBox(`Score ${score}`, text, edit(setAnchor(score)))),
      el("p", { class: "problem", id: `problem-rubric-${id}` }),
      undo,
    );
    mark();
    return card;
  }

  #drawOwn() {
    fill(
      byId("own-criteria"),
      this.#own.map((criterion, index) => this.#ownCard(criterion, index)),
    );
  }

  #ownCard(criterion, index) {
    const set = (target, key) => (text) => {
      target[key] = text;
      this.onChange();
    };
    const remove = () => {
      this.#own.splice(index, 1);
      this.#drawOwn();
      byId("add-criterion").focus();
      this.onChange();
    };
    return el(
      "div",
      { class: "card", "data-field": `criteria.${index}` },
      textBox("Name, such as asks_for_a_test", criterion.id, set(criterion, "id"), "input"),
      textBox("What the judge is asked", criterion.description, set(criterion, "description")),
      Object.entries(criterion.anchors).map(([score, text]) =>
        textBox(`Score ${score}`, text, set(criterion.anchors, score)),
      ),
      el("p", { class: "problem", id: `problem-criteria-${index}` }),
      button("Remove this criterion", remove),
    );
  }
}

function textBox(label, value, onText, kind = "textarea") {
  const input = el(kind, { value, oninput: () => onText(input.value) });
  return el("label", { class: "field" }, label, input);
}
