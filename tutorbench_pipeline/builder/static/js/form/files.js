// The files that come with a question: materials, code and images.

import { showText } from "../dialogs.js";
import { bound, button, byId, el, fill } from "../dom.js";
import { Rows } from "./rows.js";

const nameBox = (file, placeholder) =>
  bound("input", file, "name", { "aria-label": "File name", placeholder, spellcheck: "false" });

function textFiles(field, noun, example, attributes) {
  return new Rows(byId(field), {
    noun,
    kind: "file",
    blank: () => ({ name: "", text: "" }),
    draw: (file) => [
      nameBox(file, `Its name, such as ${example}`),
      bound("textarea", file, "text", attributes),
    ],
  });
}

export class FilesForm {
  #rows = {
    materials: textFiles("materials", "material", "worksheet.txt", { "aria-label": "Text of the material" }),
    code_files: textFiles("code_files", "file", "main.py", {
      "aria-label": "Code",
      class: "code",
      spellcheck: "false",
    }),
    images: new Rows(byId("images"), {
      noun: "image",
      kind: "named",
      draw: (image) => [el("img", { src: `api/images/${image.hash}`, alt: image.name }), nameBox(image)],
    }),
  };
  /** The suite's materials that are ticked. */
  #shared = new Set();
  /** The order of materials is in the prompt, so those that the question had keep theirs. */
  #order = [];

  load(suite, { materials = [], code_files: code, images }) {
    this.#order = materials.map(({ name }) => name);
    this.#shared = new Set(materials.filter(({ text }) => text === null).map(({ name }) => name));
    this.#rows.materials.load(materials.filter(({ text }) => text !== null));
    this.#rows.code_files.load(code);
    this.#rows.images.load(images);
    const names = new Set([...Object.keys(suite.materials), ...this.#shared]);
    fill(
      byId("shared-materials"),
      [...names].map((name) => this.#sharedChoice(name, suite.materials[name])),
    );
  }

  add(field, file) {
    this.#rows[field].add(file);
  }

  values() {
    const begun = (field) => this.#rows[field].items.filter(({ name, text }) => name || text);
    const place = ({ name }) => (this.#order.includes(name) ? this.#order.indexOf(name) : this.#order.length);
    const materials = [...[...this.#shared].map((name) => ({ name, text: null })), ...begun("materials")];
    return {
      materials: materials.sort((first, second) => place(first) - place(second)),
      code_files: begun("code_files"),
      images: this.#rows.images.items,
    };
  }

  #sharedChoice(name, text) {
    const oninput = () => (box.checked ? this.#shared.add(name) : this.#shared.delete(name));
    const box = el("input", { type: "checkbox", checked: this.#shared.has(name), oninput });
    const read = button("Read", () => showText(name, text), { class: "quiet", "aria-label": `Read ${name}` });
    return el("div", {}, el("label", { class: "check" }, box, name), text && read);
  }
}
