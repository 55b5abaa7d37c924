// A list of conditions, such as `trash >= 8`, each edited as a measure, a test and a value.

import { bound, el, fill, inWords, option } from "../dom.js";
import { Rows } from "../form/rows.js";

const CONDITION = /^\s*(var\s+\S+?|\w+)\s*([<>!=]=|[<>=]|\bhas\b|\blacks\b)\s*(.*)$/is;
const EQUALS = { "=": "is", "!=": "is not" };
const ORDERS = { ">=": "at least", "<=": "at most", ">": "over", "<": "under" };
const MEMBERS = { has: "has", lacks: "lacks" };
const MEASURES = {
  ended: "How it ended",
  seconds: "Seconds run",
  trash: "Trash collected",
  zone: "Last zone",
  visited: "Zones visited",
  crossings: "Zone crossings",
  collisions: "Walls hit",
  driven: "mm driven",
  turned: "Degrees turned",
  farthest: "Farthest, in mm",
  last_moved: "Last moved, in s",
  stops: "Moves finished",
  x: "Last x",
  y: "Last y",
  heading: "Last heading",
  drawing: "Drawing",
  closed: "Drawing closed",
  lines: "Lines drawn",
  drawn: "mm drawn",
  width: "Drawing's width",
  height: "Drawing's height",
  colors: "Pen colors",
  printed: "Printed",
  rows: "Rows printed",
};
let lastId = 0;

function testsFor(measure, example) {
  if (measure.startsWith("var ")) return { ...EQUALS, ...ORDERS, ...MEMBERS };
  return { ...EQUALS, ...(typeof example === "number" && ORDERS), ...(Array.isArray(example) && MEMBERS) };
}

const options = (labels) => Object.entries(labels).map((entry) => option(...entry));
const textOf = ({ measure, test, value, written }) => written ?? `${measure} ${test} ${value.trim()}`;

function parse(written) {
  const [, measure = "ended", test = "=", value = written] = CONDITION.exec(written) ?? [];
  return { measure, test: test.toLowerCase().replace("==", "="), value, written };
}

export class Conditions {
  /** The run on screen. New conditions start from what it measured. */
  #run = null;

  constructor(container, noun, simulator) {
    this.simulator = simulator;
    const blank = () => {
      const used = this.list.items.map(({ measure }) => measure);
      const measure = Object.keys(MEASURES).find((name) => !used.includes(name)) ?? "ended";
      return { measure, test: "=", value: this.#measured(measure) };
    };
    this.list = new Rows(container, { noun, blank, kind: "condition", draw: (it) => this.#draw(it) });
  }

  load(texts = []) {
    this.#run = null;
    this.list.load(texts.map(parse));
  }

  values() {
    return this.list.items.map(textOf);
  }

  /** Says under each condition whether it held in the run. */
  showRun(run) {
    this.#run = run;
    for (const { item, element } of this.list.rows) {
      const { holds, found } = run?.conditions[textOf(item)] ?? {};
      const words = holds ? "✓ True in this run" : `✗ Not in this run: ${found}`;
      fill(element.querySelector(".hint"), holds !== undefined && words);
    }
  }

  #measured(measure) {
    return measure === "drawing" ? "fix" : [this.#run?.measures[measure] ?? ""].flat().join(", ");
  }

  #draw(condition) {
    const { measures, endings } = this.simulator;
    const measure = bound("select", condition, "measure", { "aria-label": "Measure" });
    const test = bound("select", condition, "test", { "aria-label": "Test" });
    const choices = el("datalist", { id: `condition-values-${++lastId}` });
    const value = bound("input", condition, "value", {
      "aria-label": "Value",
      list: choices.id,
      autocomplete: "off",
    });
    const offerMeasures = () => {
      const names = new Set([
        ...Object.keys({ ...MEASURES, ...measures, ...this.#run?.measures }),
        condition.measure,
      ]);
      fill(
        measure,
        [...names].map((name) => option(name, MEASURES[name] ?? inWords(name))),
      ).value = condition.measure;
    };
    const offerTests = () => {
      const tests = testsFor(condition.measure, measures[condition.measure]);
      fill(test, options({ [condition.test]: condition.test, ...tests })).value = condition.test;
      const words = { ended: endings, closed: ["true", "false"], drawing: ["fix"] }[condition.measure] ?? [];
      fill(
        choices,
        words.map((word) => option(word)),
      );
    };
    // A program's variables are known only once it has run.
    measure.addEventListener("focus", offerMeasures);
    measure.addEventListener("input", () => {
      condition.test = "=";
      value.value = condition.value = this.#measured(condition.measure);
      offerTests();
    });
    for (const control of [measure, test, value])
      control.addEventListener("input", () => delete condition.written);
    offerMeasures();
    offerTests();
    return [measure, test, value, choices, el("p", { class: "hint" })];
  }
}
