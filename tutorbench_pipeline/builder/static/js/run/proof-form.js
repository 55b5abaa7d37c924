// Where a program runs, and what the question claims of it.

import { byId, fill, inWords, option } from "../dom.js";
import { Conditions } from "./conditions.js";

const EMPTY_FIELD = "open";
const includes = (name, part) =>
  Boolean(part) && name.toLowerCase().replace(/[\W_]/g, "").includes(part.toLowerCase());

export class ProofForm {
  /** Until a playground is chosen, it follows the assignment. */
  #isChosen = false;

  constructor(simulator) {
    this.playgrounds = simulator.playgrounds;
    this.symptom = new Conditions(byId("symptom"), "symptom", simulator);
    this.goal = new Conditions(byId("goal"), "goal", simulator);
    fill(
      byId("playground"),
      Object.keys(this.playgrounds).map((name) => option(name, inWords(name))),
    );
    byId("playground").oninput = () => (this.#isChosen = true);
  }

  load(suite, { proof, assignment }) {
    this.suite = suite;
    this.#isChosen = Boolean(proof);
    byId("playground").value = proof?.playground ?? this.#usualFor(assignment) ?? EMPTY_FIELD;
    byId("seconds").value = proof?.seconds ?? "";
    byId("sometimes").checked = proof?.shows === "sometimes";
    this.symptom.load(proof?.symptom);
    this.goal.load(proof?.goal);
  }

  /** As far as it is written, which is enough for a run. */
  settings(fix) {
    return {
      playground: byId("playground").value,
      seconds: byId("seconds").value,
      symptom: this.symptom.values(),
      goal: this.goal.values(),
      shows: byId("sometimes").checked ? "sometimes" : "always",
      fix,
    };
  }

  /** A question has no proof until it has a condition or a fix. */
  values(fix) {
    const settings = this.settings(fix);
    return fix || settings.symptom.length || settings.goal.length ? settings : null;
  }

  describe(assignment, programs) {
    const usual = this.#usualFor(assignment);
    const origins = programs.flatMap((program) => program.origin ?? []);
    if (!this.#isChosen)
      byId("playground").value = usual ?? this.#like(origins[0]?.playground ?? "") ?? EMPTY_FIELD;
    byId("seconds").placeholder = this.playgrounds[byId("playground").value].seconds;
    const fits = ({ playground }) =>
      includes(assignment, playground) || (usual && this.#like(playground) === usual);
    const stray = assignment && origins.find((origin) => !fits(origin));
    const words = ({ file, playground }) =>
      `${file} was saved in the ${playground} playground, but tutors will be given the assignment ${assignment}. Check that they belong together.`;
    fill(byId("other-playground"), stray && words(stray));
  }

  #usualFor(assignment) {
    return this.suite.usual.playgrounds[assignment] ?? this.#like(assignment);
  }

  /** Our playground that is like the one that VEXcode VR calls by this name. */
  #like(name) {
    return Object.keys(this.playgrounds).find((ours) => includes(name, this.playgrounds[ours].in_vexcode));
  }
}
