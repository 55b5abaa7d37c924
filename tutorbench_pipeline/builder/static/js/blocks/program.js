// One block program, on screen or behind its tab.

import { essenceOf } from "./write-xml.js";

const wrapped = (blocks) => `<xml xmlns="https://developers.google.com/blockly/xml">${blocks}</xml>`;
export const BLANK = wrapped("");
export const STARTER = wrapped('<block type="pg_events_when_started" id="start" x="70" y="110"></block>');

const xmlIn = (editor) => (editor.isEmpty ? BLANK : editor.xml());

export class Program {
  /**
   * Tutors are sent the XML, so any change to it is paid for. This has the XML that the program first had
   * for each arrangement of blocks: moving a stack, or undoing an edit, gives the same text again.
   */
  #seen = new Map();
  #paused = null;
  isDrawn = false;

  constructor(xml) {
    this.replace(xml);
  }

  /** `origin` is {file, playground}, for a project that says where it was saved. */
  replace(xml, origin = null) {
    Object.assign(this, { xml, origin, isDrawn: false });
    this.#paused = null;
  }

  drawIn(editor) {
    if (this.#paused) editor.resume(this.#paused);
    else editor.load(this.xml);
    this.#seen.set(essenceOf(xmlIn(editor)), this.xml);
    this.isDrawn = true;
  }

  /** Takes what is on screen, and says whether that changed the program. */
  takeFrom(editor) {
    if (!this.isDrawn || editor.workspace.isDragging()) return false;
    const [before, xml] = [this.xml, xmlIn(editor)];
    const essence = essenceOf(xml);
    if (!this.#seen.has(essence)) this.#seen.set(essence, xml);
    this.xml = this.#seen.get(essence);
    return this.xml !== before;
  }

  leave(editor) {
    if (!this.isDrawn) return;
    this.#paused = editor.pause();
    this.takeFrom(editor);
    this.isDrawn = false;
  }
}
