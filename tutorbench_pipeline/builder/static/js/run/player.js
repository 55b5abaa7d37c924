// Plays a run, with pause, speed and a slider.

import { byId, fill } from "../dom.js";
import { at, drawScene, frameOf } from "./scene.js";

const LONGEST_WATCH_S = 15;

export class Player {
  #run = null;
  #frame = null;
  #time = 0;
  #request = null;

  constructor() {
    byId("play").onclick = () => (this.#request ? this.#pause() : this.#play());
    byId("moment").oninput = ({ target }) => {
      this.#time = (target.valueAsNumber / target.max) * this.#length;
      this.#pause();
    };
    new ResizeObserver(() => this.#run && this.#draw()).observe(byId("field"));
  }

  /** With no run, it shows nothing. */
  show(run) {
    this.#stop();
    this.#run = run;
    byId("player").hidden = !run;
    if (!run) return;
    this.#frame = frameOf(run);
    const speeds = [...byId("speed").options].map((it) => it.value);
    byId("speed").value = speeds.find((speed) => this.#length / speed <= LONGEST_WATCH_S) ?? speeds.at(-1);
    byId("console").hidden = !run.console.some(([, text]) => text);
    this.#time = this.#length;
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) this.#pause();
    else this.#play();
  }

  get #length() {
    return this.#run.poses.at(-1)[0];
  }

  #play() {
    if (this.#time >= this.#length) this.#time = 0;
    let last = null;
    const step = (now) => {
      this.#time = Math.min(this.#length, this.#time + ((now - (last ?? now)) / 1000) * byId("speed").value);
      last = now;
      if (this.#time >= this.#length) return this.#pause();
      this.#request = requestAnimationFrame(step);
      this.#draw();
    };
    this.#request = requestAnimationFrame(step);
    fill(byId("play"), "Pause");
  }

  #stop() {
    cancelAnimationFrame(this.#request);
    this.#request = null;
  }

  #pause() {
    this.#stop();
    fill(byId("play"), this.#time >= this.#length ? "Replay" : "Play");
    this.#draw();
  }

  #draw() {
    const [time, moment] = [this.#time, byId("moment")];
    drawScene(byId("field"), this.#run, this.#frame, time);
    moment.value = this.#length ? (time / this.#length) * moment.max : moment.max;
    moment.ariaValueText = byId("clock").textContent = `${time.toFixed(1)} s`;
    fill(byId("console"), at(this.#run.console, time)[1]).scrollTop = byId("console").scrollHeight;
  }
}
