// Checks the draft as it is typed.

import { byId } from "./dom.js";
import { clearNotice, notify, report } from "./notice.js";
import { focusFirstProblem, hasBlank, showProblems } from "./problems.js";

const DELAY_MS = 400;

export class Checker {
  #touched = new Set();
  /** The notice of an action that was refused, until its problems are fixed. */
  #refusal = null;
  #timer;
  #latest = 0;

  constructor(draft) {
    this.draft = draft;
    byId("side").addEventListener("focusout", ({ target, relatedTarget }) => {
      const field = target.closest("[data-field]");
      if (!field || !relatedTarget || field.contains(relatedTarget) || this.#touched.has(field.dataset.field))
        return;
      this.#touched.add(field.dataset.field);
      this.schedule();
    });
  }

  reset(warnings = []) {
    this.#touched.clear();
    this.#refusal = null;
    showProblems([], warnings);
  }

  schedule() {
    const number = ++this.#latest;
    clearTimeout(this.#timer);
    // While a new question is being saved, its own id would count as taken.
    if (!this.draft.isSaving) this.#timer = setTimeout(() => this.#check(number), DELAY_MS);
  }

  refuse(action, problems) {
    showProblems(problems);
    this.#refusal = notify("bad", `Fix what is marked in red, then ${action} again.`);
    focusFirstProblem();
  }

  async #check(number) {
    const answer = await this.draft.api.check(this.draft.values()).catch((error) => error);
    if (number !== this.#latest) return;
    if (answer instanceof Error) return report(answer);
    const { problems, warnings } = answer;
    // A blank that the teacher has not reached yet is no mistake.
    const isEarly = ({ field }) => !this.#refusal && !this.#touched.has(field) && hasBlank(field);
    showProblems(
      problems.filter((problem) => !isEarly(problem)),
      warnings,
    );
    if (this.#refusal && !problems.length) {
      clearNotice(this.#refusal);
      this.#refusal = null;
    }
  }
}
