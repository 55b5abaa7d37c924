// The student's programs: one tab for each attempt, sharing one block editor.

import { readProgram } from "./api.js";
import { BlockEditor } from "./blocks/editor.js";
import { essenceOf } from "./blocks/write-xml.js";
import { confirmAction } from "./dialogs.js";
import { button, byId, el, enableArrowKeys, fill } from "./dom.js";
import { notify } from "./notice.js";

const program = (blocks) => `<xml xmlns="https://developers.google.com/blockly/xml">${blocks}</xml>`;
const BLANK = program("");
export const STARTER = program('<block type="pg_events_when_started" id="start" x="70" y="110"></block>');

/**
 * Tutors are sent the XML, so any change to it is paid for. An attempt therefore remembers the XML that it
 * first had for each arrangement of blocks: moving a stack, or undoing an edit, gives the same text again.
 */
const attemptOf = (xml) => ({ xml, seen: new Map() });

export class Attempts {
  #attempts = [];
  #index = 0;
  #isDrawn = false;

  constructor(table, limits, onChange) {
    this.limits = limits;
    this.onChange = onChange;
    this.editor = new BlockEditor(byId("blocks"), table, () => this.#sync() && this.#changed());
    byId("add-attempt").onclick = () => this.#add();
    byId("remove-attempt").onclick = () => this.#remove();
    byId("listing").ontoggle = () => this.#showListing();
    byId("file-limit").textContent = `${limits.program_bytes / 2 ** 20} MB`;
    enableArrowKeys(byId("attempt-tabs"));
    this.#acceptFiles();
  }

  load(programs) {
    this.#attempts = (programs.length ? programs : [BLANK]).map(attemptOf);
    this.#show(this.#attempts.length - 1);
  }

  /** The XML of each attempt. A question with no blocks has no program. */
  programs() {
    if (this.#sync()) this.#changed();
    const programs = this.#attempts.map((attempt) => attempt.xml);
    return programs.length === 1 && programs[0] === BLANK ? [] : programs;
  }

  get #current() {
    return this.#attempts[this.#index];
  }

  /** Takes what is on screen into the current attempt, and says whether that changed it. */
  #sync() {
    if (!this.#isDrawn || this.editor.workspace.isDragging()) return false;
    const attempt = this.#current;
    const xml = this.editor.isEmpty ? BLANK : this.editor.xml();
    const essence = essenceOf(xml);
    if (!attempt.seen.has(essence)) attempt.seen.set(essence, xml);
    const before = attempt.xml;
    attempt.xml = attempt.seen.get(essence);
    return attempt.xml !== before;
  }

  #changed() {
    this.#describe();
    this.onChange();
  }

  #show(index) {
    this.#index = index;
    this.#isDrawn = false;
    const attempt = this.#current;
    try {
      this.editor.load(attempt.xml);
      attempt.seen.set(essenceOf(this.editor.isEmpty ? BLANK : this.editor.xml()), attempt.xml);
      this.#isDrawn = true;
    } catch (error) {
      notify("warning", `This program can't be drawn (${error.message}). It will be saved as it is.`);
      byId("listing").open = true;
    }
    byId("blocks").inert = !this.#isDrawn;
    this.#drawTabs();
    this.#describe();
  }

  #drawTabs() {
    const count = this.#attempts.length;
    const select = (index) => {
      this.#sync();
      this.#show(index);
      byId("attempt-tabs").children[index].focus();
    };
    const tab = (_, index) =>
      button(count > 1 ? `Attempt ${index + 1}` : "Student's program", () => select(index), {
        role: "tab",
        "aria-selected": String(index === this.#index),
      });
    fill(byId("attempt-tabs"), this.#attempts.map(tab));
    byId("add-attempt").hidden = count >= this.limits.attempts;
    byId("remove-attempt").hidden = count === 1;
  }

  #describe() {
    const unknown = this.editor.unknownTypes;
    const words = `Blocks that the builder doesn't know are grey, and are kept as they are: ${unknown.join(", ")}`;
    fill(byId("unknown-blocks"), unknown.length > 0 && words);
    this.#showListing();
  }

  async #showListing() {
    if (!byId("listing").open) return;
    const { xml } = this.#current;
    const { listing } = await readProgram(xml).catch((error) => ({ listing: error.message }));
    if (xml === this.#current.xml) fill(byId("listing-text"), listing);
  }

  #add() {
    this.#sync();
    this.#attempts.push(attemptOf(this.#attempts.at(-1).xml));
    this.#show(this.#attempts.length - 1);
    byId("attempt-tabs").lastChild.focus();
    this.onChange();
  }

  async #remove() {
    const title = `Remove attempt ${this.#index + 1}?`;
    if (!(await confirmAction({ title, text: "Its blocks will be lost.", action: "Remove" }))) return;
    this.#attempts.splice(this.#index, 1);
    this.#show(Math.min(this.#index, this.#attempts.length - 1));
    this.onChange();
  }

  #acceptFiles() {
    const picker = byId("file");
    byId("load-file").onclick = () => picker.click();
    picker.onchange = () => this.#loadFile(picker.files[0]).finally(() => (picker.value = ""));
    // On the whole window, because a browser leaves the page to show a file that nothing caught.
    const whenFiles = (handle) => (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", event.type === "dragover");
      handle?.(event.dataTransfer.files);
    };
    addEventListener("dragover", whenFiles());
    addEventListener("dragleave", whenFiles());
    addEventListener(
      "drop",
      whenFiles((files) =>
        files.length > 1
          ? notify("bad", "Drop one file at a time, one for each attempt.")
          : this.#loadFile(files[0]),
      ),
    );
  }

  async #loadFile(file) {
    if (!file) return;
    const attempt = this.#current;
    try {
      if (file.size > this.limits.program_bytes) {
        throw new Error(`the file is over the limit of ${byId("file-limit").textContent}.`);
      }
      const { xml } = await readProgram(file);
      const text = `The blocks on screen will be replaced by those in ${file.name}.`;
      const isPrecious = this.editor.workspace.getAllBlocks(false).length > 1;
      if (isPrecious && !(await confirmAction({ title: "Replace the blocks?", text, action: "Replace" })))
        return;
      if (attempt !== this.#current) return;
      attempt.xml = xml;
      notify("good", ["Loaded ", el("strong", {}, file.name), "."]);
      this.#show(this.#index);
      this.onChange();
    } catch (error) {
      notify("bad", `${file.name} was not loaded: ${error.message}`);
    }
  }
}
