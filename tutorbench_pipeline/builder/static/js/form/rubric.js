// The Rubric tab: changes to the suite's criteria for this question, and criteria of its own.

import { announceEdit, bound, button, byId, el, fill, inWords, labelled } from "../dom.js";
import { Rows } from "./rows.js";

const applies = (criterion, type) => !criterion.applies_to || criterion.applies_to.includes(type);
const isChanged = ({ add, description, anchors }) =>
  Boolean(add || description || Object.keys(anchors).length);

export class RubricForm {
  #overrides = new Map();
  /** The teacher's wording of each criterion that she set back to the suite's. */
  #setAside = new Map();
  #type = null;
  #own = new Rows(byId("own-criteria"), {
    noun: "criterion",
    addLabel: "+ Add a criterion for this question",
    kind: "card",
    blank: () => ({ id: "", description: "", anchors: { 0: "", 1: "", 2: "" }, position: null }),
    draw: (criterion) => [
      labelled("Name, such as asks_for_a_test", bound("input", criterion, "id")),
      labelled("What the judge is asked", bound("textarea", criterion, "description")),
      Object.keys(criterion.anchors).map((score) =>
        labelled(`Score ${score}`, bound("textarea", criterion.anchors, score)),
      ),
    ],
  });

  load(suite, { rubric = {}, criteria, type }) {
    this.shared = suite.criteria;
    this.#overrides = new Map(Object.entries(structuredClone(rubric)));
    this.#setAside.clear();
    this.#own.load(criteria);
    this.#type = type;
    this.#drawShared();
  }

  setType(type) {
    if (type === this.#type) return;
    this.#type = type;
    this.#drawShared();
  }

  update() {
    this.#own.rows.forEach(({ element }, index) => (element.dataset.field = `criteria.${index}`));
  }

  values() {
    const changed = [...this.#overrides].filter(([, override]) => isChanged(override));
    return { rubric: Object.fromEntries(changed), criteria: this.#own.items };
  }

  /** Returns what to call once the criteria, as they are now, have been saved. */
  renumberLater() {
    const saved = this.#own.items;
    return () => {
      // The file has lost such a criterion's other settings, so an Undo could not bring it back whole.
      this.#own.forgetRemoved((criterion) => criterion.position !== null && !saved.includes(criterion));
      for (const criterion of this.#own.items) criterion.position = null;
      saved.forEach((criterion, index) => (criterion.position = index));
    };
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
    const swap = (from, to) => () => {
      to.set(id, from.get(id));
      from.delete(id);
      const fresh = Object.assign(this.#sharedCard(criterion), { open: true });
      card.replaceWith(fresh);
      fresh.querySelector("button:not([hidden])").focus();
      announceEdit(fresh);
    };
    const badge = el("span", { class: "badge" }, "changed");
    const reset = button("Use the suite's wording", swap(this.#overrides, this.#setAside));
    const restore = button("Bring back my wording", swap(this.#setAside, this.#overrides));
    const mark = () => {
      badge.hidden = reset.hidden = !isChanged(override);
      restore.hidden = isChanged(override) || !this.#setAside.has(id);
    };
    const anchors = { ...(Object.keys(override.anchors).length ? override.anchors : criterion.anchors) };
    const setAnchor = (score) => (text) => {
      anchors[score] = text;
      override.anchors = JSON.stringify(anchors) === JSON.stringify(criterion.anchors) ? {} : anchors;
    };
    const setDescription = (text) => (override.description = text === criterion.description ? "" : text);
    const card = el(
      "details",
      { class: "card", "data-field": `rubric.${id}`, oninput: mark },
      el("summary", {}, inWords(id), criterion.gate && el("span", { class: "badge plain" }, "gate"), badge),
      criterion.scored_by === "rule" &&
        el("p", { class: "hint" }, "A rule scores this, whatever its wording."),
      textBox("Extra guidance for this question", override.add, (text) => (override.add = text)),
      textBox("What the judge is asked", override.description || criterion.description, setDescription),
      Object.entries(anchors).map(([score, text]) => textBox(`Score ${score}`, text, setAnchor(score))),
      reset,
      restore,
    );
    mark();
    return card;
  }
}

const textBox = (label, value, onText) =>
  labelled(label, el("textarea", { value, oninput: ({ target }) => onText(target.value) }));
