// The Playground tab: Run and Prove it.

import { isStopped } from "../api.js";
import { byId, el, fill } from "../dom.js";
import { report } from "../notice.js";
import { showPanel } from "../side-panel.js";
import { Player } from "./player.js";

const waiting = (words) => el("p", { class: "waiting" }, words);

export class RunPanel {
  #player = new Player();
  /** The run on screen, with what it was made from. */
  #shown = null;
  /** What the proof on screen was made from. */
  #proved = null;
  #latest = 0;

  constructor(draft, checker) {
    Object.assign(this, { draft, checker });
    byId("run").onclick = () => {
      showPanel(byId("run-panel"));
      this.#run(null, true);
    };
    byId("run-tab").addEventListener("click", () => this.#shown || this.#run(null));
    byId("other-luck").onclick = () => this.#run(this.#shown.run.seed + 1, true);
    byId("prove").onclick = () => this.#prove();
  }

  reset() {
    this.#latest += 1;
    this.#show(null);
    this.#proved = null;
  }

  noteEdit() {
    const isOld = this.#shown !== null && this.#shown.source !== this.#source();
    byId("run-is-old").hidden = !isOld;
    const { symptom, goal } = this.draft.proof;
    for (const conditions of [symptom, goal]) conditions.showRun(isOld ? null : this.#shown?.run);
    if (this.#proved === this.#claim()) return;
    this.#proved = null;
    fill(byId("proof-result"));
  }

  #source() {
    return JSON.stringify([this.draft.attempts.current.xml, byId("playground").value, byId("seconds").value]);
  }

  #claim() {
    const { form, programs } = this.draft.values();
    return JSON.stringify([form.proof, programs]);
  }

  #show(shown, ...words) {
    this.#shown = shown;
    this.#player.show(shown?.run);
    byId("other-luck").hidden = !shown?.run.used_seed;
    fill(byId("run-result"), words);
  }

  async #run(seed, shouldScroll = false) {
    Blockly.hideChaff();
    const { attempts, api } = this.draft;
    const [number, draft, source] = [++this.#latest, this.draft.values(), this.#source()];
    const [name, proof] = [
      attempts.nameOf(attempts.current),
      this.draft.proof.settings(attempts.values().fix),
    ];
    fill(byId("run-result"), waiting("Running…"));
    const run = await api.run({ draft, proof, seed, program: attempts.current.xml }).catch((error) => error);
    if (number !== this.#latest) return;
    if (run instanceof Error) this.#show(null, failure(run));
    else {
      const title = run.used_seed ? `${name}, on seed ${run.seed}. ` : `${name}. `;
      this.#show({ run, source }, el("p", {}, el("strong", {}, title), run.summary));
    }
    this.noteEdit();
    if (shouldScroll) byId(this.#shown ? "player" : "run-result").scrollIntoView({ block: "nearest" });
  }

  async #prove() {
    const [draft, claim, output] = [this.draft.values(), this.#claim(), byId("proof-result")];
    this.#proved = claim;
    if (!draft.form.proof)
      return fill(output, el("p", { class: "problem" }, "Add a symptom and a goal first."));
    fill(output, waiting("Running every program…"));
    const answer = await this.draft.api.prove(draft).catch((error) => error);
    if (this.#proved !== claim) return;
    if (answer.problems?.length) this.checker.refuse("prove it", answer.problems);
    if (answer instanceof Error) return fill(output, !answer.problems?.length && failure(answer));
    fill(output, verdict(answer.faults, draft.form.proof)).scrollIntoView({ block: "nearest" });
  }
}

function failure(error) {
  if (!isStopped(error)) return el("p", { class: "problem" }, error.message);
  report(error);
  return null;
}

function verdict(faults, { fix, shows }) {
  const box = (kind, title, ...words) => el("p", { class: `box ${kind}` }, el("strong", {}, title), words);
  if (faults.length)
    return box(
      "bad",
      "Not proved.",
      faults.map(({ message }) => `\n${message}`),
    );
  const symptom = `The student's program shows the symptom on ${shows === "always" ? "every run" : "some runs"}`;
  return box("good", "Proved. ", `${symptom}, and ${fix ? "the fix" : "it"} meets the goal on every run.`);
}
