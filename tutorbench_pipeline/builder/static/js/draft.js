// The question on screen: its parts gathered into what the server reads, and whether any of it is unsaved.

import { suiteApi } from "./api.js";
import { Attempts } from "./attempts.js";
import { STARTER } from "./blocks/program.js";
import { byId } from "./dom.js";
import { DialogueForm } from "./form/dialogue.js";
import { EntriesForm } from "./form/entries.js";
import { FilesForm } from "./form/files.js";
import { showParts } from "./form/parts.js";
import { QuestionForm } from "./form/question.js";
import { RubricForm } from "./form/rubric.js";
import { ProofForm } from "./run/proof-form.js";

/** What a save would write. A criterion's position only says where it came from. */
export const contentOf = ({ form, programs }) =>
  JSON.stringify([{ ...form, criteria: form.criteria.map((it) => ({ ...it, position: null })) }, programs]);

export class Draft {
  suite = null;
  /** Of the files that were opened. Null for a question that is not saved yet. */
  version = null;
  /** Counts questions opened, so that a slow answer is not taken for the next one's. */
  opening = 0;
  isSaving = false;
  #origin = {};
  /** The id and content when there was nothing to lose. */
  #clean = null;

  constructor({ table, limits, simulator }, onChange) {
    this.onChange = onChange;
    this.attempts = new Attempts(table, limits, onChange);
    this.question = new QuestionForm();
    this.rubric = new RubricForm();
    this.files = new FilesForm();
    this.proof = new ProofForm(simulator);
    this.forms = [this.question, this.rubric, this.files, new DialogueForm(), new EntriesForm()];
    for (const id of ["question-panel", "rubric-panel", "run-panel"]) {
      byId(id).addEventListener("input", ({ target }) => target.closest("#player") || onChange());
    }
  }

  get api() {
    return suiteApi(this.suite.name);
  }

  get id() {
    return byId("id").value;
  }

  /** With no question, it starts a new one. */
  load(suite, question = blankQuestion(suite)) {
    const { form, programs } = question;
    Object.assign(this, { suite, version: question.version, opening: this.opening + 1 });
    this.#origin = {};
    // Blockly measures its canvas, which must therefore be shown first.
    showParts(suite, question, () => this.#startBlocks());
    for (const part of [...this.forms, this.proof]) part.load(suite, form);
    this.question.identify(question);
    this.attempts.load(programs, form.proof?.fix);
    this.#clean = this.id + contentOf(this.values());
  }

  values() {
    const { programs, fix } = this.attempts.values();
    const form = Object.assign({ proof: this.proof.values(fix) }, ...this.forms.map((it) => it.values()));
    return structuredClone({ id: this.id, form, programs, version: this.version, ...this.#origin });
  }

  get isDirty() {
    return this.suite !== null && this.id + contentOf(this.values()) !== this.#clean;
  }

  /** Updates what depends on other fields. */
  describe() {
    const { form, programs } = this.values();
    this.rubric.setType(form.type);
    this.question.describe(programs.length);
    this.proof.describe(form.assignment, this.attempts.all);
    for (const part of this.forms) part.update?.();
  }

  /** Nothing is redrawn, so focus, undo and whatever is typed meanwhile all stay. */
  async save() {
    const [sent, renumber] = [this.values(), this.rubric.renumberLater()];
    this.isSaving = byId("id").readOnly = true;
    this.onChange();
    try {
      const outcome = await this.api.save(sent);
      this.version = outcome.question.version;
      this.#origin = {};
      this.#clean = outcome.question.id + contentOf(sent);
      this.question.identify(outcome.question);
      renumber();
      return outcome;
    } finally {
      this.isSaving = false;
      byId("id").readOnly = Boolean(this.version);
    }
  }

  /** Turns what is on screen, edits included, into a new question. */
  becomeCopy() {
    this.#origin = { copy_of: this.id, copy_version: this.version };
    this.version = this.#clean = null;
    Object.assign(byId("id"), { value: this.suite.next_id, readOnly: false });
  }

  #startBlocks() {
    this.attempts.load([STARTER]);
    this.onChange();
  }
}

function blankQuestion({ assignments, next_id: id, types, uses, usual }) {
  const names = Object.keys(assignments);
  const form = {
    type: types[0] ?? "",
    assignment: names.length === 1 ? names[0] : "",
    materials: usual.materials.map((name) => ({ name, text: null })),
    turns: usual.turns,
  };
  return { id, version: null, form, programs: uses.includes("blocks") ? [STARTER] : [] };
}
