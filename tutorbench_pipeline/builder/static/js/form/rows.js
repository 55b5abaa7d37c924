// A list of things to edit. One that is removed leaves an Undo in its place.

import { announceEdit, button, el, fill, focusFirstControl } from "../dom.js";

export class Rows {
  #rows = [];
  #list = el("div", { class: "rows" });

  /** `draw(item)` gives a row's controls. With `blank`, a button adds the item that it returns. */
  constructor(container, { noun, draw, blank, addLabel = `+ Add a ${noun}`, kind = "" }) {
    Object.assign(this, { container, noun, draw, kind });
    const add = blank && button(addLabel, () => this.add(blank()), { class: "quiet add" });
    fill(container, this.#list, el("div", { class: "buttons" }, add));
  }

  load(items = []) {
    this.#rows = structuredClone(items).map((item) => this.#row(item));
    fill(
      this.#list,
      this.#rows.map((row) => row.element),
    );
  }

  /** Each as {item, element}. */
  get rows() {
    return this.#rows.filter((row) => !row.undo);
  }

  get items() {
    return this.rows.map((row) => row.item);
  }

  add(item) {
    const row = this.#row(item);
    this.#rows.push(row);
    this.#list.append(row.element);
    this.#changed(row.element);
  }

  /** Takes away the Undo of each removed item that passes the test. */
  forgetRemoved(test) {
    for (const row of this.#rows) if (row.undo && test(row.item)) row.undo.remove();
  }

  #row(item) {
    const remove = button("×", () => this.#remove(row), {
      class: "quiet remove",
      "aria-label": `Remove this ${this.noun}`,
      title: `Remove this ${this.noun}`,
    });
    const element = el(
      "div",
      { class: `row ${this.kind}` },
      el("div", { class: "controls" }, this.draw(item)),
      remove,
    );
    const row = { item, element, undo: null };
    return row;
  }

  #remove(row) {
    const restore = () => {
      row.undo.replaceWith(row.element);
      row.undo = null;
      this.#changed(row.element);
    };
    const name = row.item.name || row.item.id;
    const words = name ? `Removed ${name}.` : `Removed this ${this.noun}.`;
    row.undo = el("p", { class: "hint removed" }, words, button("Undo", restore, { class: "quiet" }));
    row.element.replaceWith(row.undo);
    this.#changed(row.undo);
  }

  #changed(element) {
    focusFirstControl(element);
    announceEdit(this.container);
  }
}
