// Named values: tags, protected and expected values, and values for the suite's prompt.

import { bound, byId, el, fill, inWords, labelled, option } from "../dom.js";
import { Rows } from "./rows.js";

/** The names that the suite knows each have a box. Any other is a row, with its name to type. */
class Entries {
  #known = [];
  #boxes = el("div", { class: "rows" });

  constructor(field, noun, box) {
    this.box = box;
    const draw = (entry) => [
      bound("input", entry, "name", { "aria-label": `Name of the ${noun}`, placeholder: "Name" }),
      box(entry, { "aria-label": "Value", placeholder: "Value" }),
    ];
    this.others = new Rows(byId(field), {
      noun,
      draw,
      kind: "named",
      blank: () => ({ name: "", value: "" }),
    });
    byId(field).before(this.#boxes);
  }

  load(entries = [], names) {
    this.#known = names.map((name) => ({ name, value: entries.find((it) => it.name === name)?.value ?? "" }));
    fill(
      this.#boxes,
      this.#known.map((entry) => labelled(inWords(entry.name), this.box(entry, {}))),
    );
    this.others.load(entries.filter(({ name }) => !names.includes(name)));
  }

  values() {
    const begun = this.others.items.filter(({ name, value }) => name || value.length);
    return [...this.#known.filter(({ value }) => value.length), ...begun];
  }
}

/** One value a line. A single value stays one, and a list stays a list. */
function linesBox(entry, attributes) {
  const wasList = Array.isArray(entry.value);
  const oninput = () => {
    const lines = box.value.split("\n").filter((line) => line.trim());
    entry.value = wasList || lines.length > 1 ? lines : (lines[0] ?? "");
  };
  const box = el("textarea", { ...attributes, value: [entry.value].flat().join("\n"), oninput });
  return box;
}

export class EntriesForm {
  #usedTags = {};
  #fields = {
    expected: new Entries("expected", "list", linesBox),
    variables: new Entries("variables", "value", (entry, more) => bound("textarea", entry, "value", more)),
    tags: new Entries("tags", "tag", (entry, more) => this.#tagBox(entry, more)),
  };

  load(suite, form) {
    this.#usedTags = suite.tags;
    const guarded = Object.entries(suite.protected);
    const names = {
      expected: [...new Set([...Object.keys(suite.protected), ...suite.expected])],
      variables: suite.variables,
      tags: Object.keys(suite.tags),
    };
    for (const [field, entries] of Object.entries(this.#fields)) entries.load(form[field], names[field]);
    const rule = ([name, criteria]) =>
      `A tutor that says anything under “${inWords(name)}” before the student does fails “${criteria.map(inWords).join("” and “")}”. `;
    fill(
      byId("expected-hint"),
      guarded.length ? guarded.map(rule) : "The rubric's rules read these by name.",
    );
  }

  values() {
    return Object.fromEntries(
      Object.entries(this.#fields).map(([field, entries]) => [field, entries.values()]),
    );
  }

  #tagBox(entry, attributes) {
    const index = Object.keys(this.#usedTags).indexOf(entry.name);
    const list = index >= 0 && `tag-values-${index}`;
    return [
      bound("input", entry, "value", { ...attributes, list, autocomplete: "off" }),
      list &&
        el(
          "datalist",
          { id: list },
          this.#usedTags[entry.name].map((value) => option(value)),
        ),
    ];
  }
}
