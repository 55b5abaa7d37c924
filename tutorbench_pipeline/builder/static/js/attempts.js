// The block programs: a tab for each of the student's attempts and one for the fix, sharing one editor.

import { readProgram } from "./api.js";
import { BlockEditor } from "./blocks/editor.js";
import { BLANK, Program, STARTER } from "./blocks/program.js";
import { confirmAction } from "./dialogs.js";
import { button, byId, el, enableArrowKeys, fill } from "./dom.js";
import { notify } from "./notice.js";

const HINT = "Drag blocks in, or drop a student's .vrblocks file here.";
const FIX_HINT = "Mend the program here. No tutor or judge sees the fix.";

export class Attempts {
  #attempts = [];
  #fix = null;
  /** The program on screen. */
  current = null;

  constructor(table, limits, onChange) {
    this.limits = limits;
    this.onChange = onChange;
    this.editor = new BlockEditor(byId("blocks"), table, () => this.#sync() && onChange());
    byId("add-attempt").onclick = () => this.#addCopy((copy) => this.#attempts.push(copy));
    byId("add-fix").onclick = () => this.#addCopy((copy) => (this.#fix = copy));
    byId("remove-attempt").onclick = () => this.#remove();
    byId("listing").ontoggle = () => this.#showListing();
    enableArrowKeys(byId("attempt-tabs"));
  }

  load(programs, fix) {
    this.#attempts = (programs.length ? programs : [BLANK]).map((xml) => new Program(xml));
    this.#fix = fix ? new Program(fix) : null;
    this.current = null;
    this.#show(this.#attempts.at(-1));
  }

  /** The XML of each attempt and of the fix. A question with no blocks has no program. */
  values() {
    this.#sync();
    const [programs, fix] = [this.#attempts.map((attempt) => attempt.xml), this.#fix?.xml ?? BLANK];
    const isBlank = programs.length === 1 && programs[0] === BLANK;
    return { programs: isBlank ? [] : programs, fix: fix === BLANK ? "" : fix };
  }

  get all() {
    return [...this.#attempts, ...(this.#fix ? [this.#fix] : [])];
  }

  nameOf(program) {
    if (program === this.#fix) return "Fix";
    return this.#attempts.length > 1 ? `Attempt ${this.#attempts.indexOf(program) + 1}` : "Student's program";
  }

  /** Puts a file's program in place of the one on screen. */
  async loadFile(file) {
    const program = this.current;
    const { xml, playground } = await readProgram(file);
    const text = `The blocks on screen will be replaced by those in ${file.name}.`;
    this.#sync();
    // By its text, since a lone block may carry a comment, and a program that can't be drawn shows no block.
    const isPrecious = ![BLANK, STARTER].includes(program.xml);
    if (isPrecious && !(await confirmAction({ title: "Replace the blocks?", text, action: "Replace" })))
      return;
    if (program !== this.current) return;
    program.replace(xml, playground && { file: file.name, playground });
    notify("good", ["Loaded ", el("strong", {}, file.name), "."]);
    this.current = null;
    this.#show(program);
    this.onChange();
  }

  #sync() {
    const isChanged = this.current?.takeFrom(this.editor);
    if (isChanged) this.#describe();
    return isChanged;
  }

  #show(program) {
    this.current?.leave(this.editor);
    this.current = program;
    try {
      program.drawIn(this.editor);
    } catch (error) {
      notify("warning", `This program can't be drawn (${error.message}). It will be saved as it is.`);
      byId("listing").open = true;
    }
    byId("blocks").inert = !program.isDrawn;
    this.#drawTabs();
    this.#describe();
  }

  #select(program) {
    this.#show(program);
    byId("attempt-tabs").querySelector("[aria-selected=true]").focus();
    this.onChange();
  }

  #drawTabs() {
    const isFix = this.current === this.#fix;
    const tab = (program) =>
      button(this.nameOf(program), () => this.#select(program), {
        role: "tab",
        "aria-selected": String(program === this.current),
      });
    fill(byId("attempt-tabs"), this.all.map(tab));
    byId("add-attempt").hidden = this.#attempts.length >= this.limits.attempts;
    byId("add-fix").hidden = Boolean(this.#fix);
    fill(byId("remove-attempt"), isFix ? "Remove fix" : "Remove attempt").hidden =
      !isFix && this.#attempts.length === 1;
    fill(byId("program-hint"), isFix ? FIX_HINT : HINT);
  }

  #describe() {
    const unknown = this.editor.unknownTypes;
    const words = `Blocks that the builder doesn't know are grey, and are kept as they are: ${unknown.join(", ")}`;
    fill(byId("unknown-blocks"), unknown.length > 0 && words);
    this.#showListing();
  }

  async #showListing() {
    if (!byId("listing").open) return;
    const { xml } = this.current;
    const { listing } = await readProgram(xml).catch((error) => ({ listing: error.message }));
    if (xml === this.current.xml) fill(byId("listing-text"), listing);
  }

  #addCopy(place) {
    this.#sync();
    const copy = new Program(this.#attempts.at(-1).xml);
    place(copy);
    this.#select(copy);
  }

  async #remove() {
    const program = this.current;
    const title = `Remove ${program === this.#fix ? "the fix" : this.nameOf(program).toLowerCase()}?`;
    if (!(await confirmAction({ title, text: "Its blocks will be lost.", action: "Remove" }))) return;
    const index = this.all.indexOf(program);
    if (program === this.#fix) this.#fix = null;
    else this.#attempts.splice(index, 1);
    this.#select(this.#attempts[index] ?? this.#attempts.at(-1));
  }
}
