// Defines Blockly blocks. Each block is built from the table and from what its own file says of it (its
// extra state), so a block that we don't know, or one with more slots than we know, loses nothing.

import { makeField } from "./fields.js";
import { rowsOf } from "./rows.js";
import { categories, specOf } from "./table.js";

const UNKNOWN_COLOUR = "#7A8699";
const UNKNOWN_TIP = "The builder doesn't know this block. It is kept as it is.";
const NOTHING_SAVED = { fields: [], values: [], statements: [], misfits: [] };

const definition = {
  init() {
    this.loadExtraState({});
  },

  saveExtraState() {
    return this.saved;
  },

  loadExtraState(state) {
    this.saved = { ...NOTHING_SAVED, ...state };
    const spec = specOf(this.type);
    while (this.inputList.length) this.removeInput(this.inputList[0].name);
    rowsOf(this.type, spec, this.saved).forEach((row, index) => addRow(this, spec, row, index));
    this.setInputsInline(true);
    // The style comes first, because setting it takes the hat off.
    this.setStyle(spec ? spec.category : "unknown");
    connect(this, spec);
    this.setTooltip(spec ? (spec.behaviour ?? "") : UNKNOWN_TIP);
  },
};

export function defineBlock(type) {
  Blockly.Blocks[type] ??= definition;
}

export function blockStyles() {
  const styles = Object.entries(categories()).map(([name, { colour }]) => [name, { colourPrimary: colour }]);
  const literals = { colourPrimary: "#FFFFFF", colourSecondary: "#FFFFFF", colourTertiary: "#B9C2D0" };
  return { ...Object.fromEntries(styles), literals, unknown: { colourPrimary: UNKNOWN_COLOUR } };
}

function addRow(block, spec, row, index) {
  if (!row.parts) return block.appendStatementInput(row.body);
  let waiting = [];
  const flushInto = (input) => {
    for (const [field, name] of waiting) input.appendField(field, name);
    waiting = [];
    return input;
  };
  for (const { text, field, input, isBoolean } of row.parts) {
    if (text) waiting.push([text]);
    if (field !== undefined) waiting.push([makeField(field, spec?.fields[field]), field]);
    if (input === undefined) continue;
    const slot = flushInto(block.appendValueInput(input));
    if (isBoolean && !block.saved.misfits.includes(input)) slot.setCheck("Boolean");
  }
  if (waiting.length || !block.inputList.length) flushInto(block.appendDummyInput(`row ${index}`));
}

/** Where the file has a block wins over where the table says that it belongs. */
function connect(block, spec) {
  const { place, hasNext } = block.saved;
  const shape = spec?.shape ?? "statement";
  const isReporter = place ? place === "value" : shape === "number" || shape === "boolean";
  const isHat = shape === "hat" && !place;
  block.setOutput(false);
  block.setPreviousStatement(false);
  block.setOutput(isReporter, spec ? (shape === "boolean" ? "Boolean" : "Number") : null);
  block.setPreviousStatement(!isReporter && !isHat);
  block.setNextStatement(Boolean(hasNext) || (!isReporter && shape !== "cap"));
  block.hat = isHat ? "cap" : undefined;
}
