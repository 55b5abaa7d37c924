// Blockly's JSON state to block XML as VEXcode writes it.

import { specOf } from "./table.js";
import { allVariables, declareVariable } from "./variables.js";

const NAMESPACE = "https://developers.google.com/blockly/xml";
const ESCAPES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\n": "&#10;", "\r": "&#13;" };

const escaped = (text, pattern = /[&<>\r]/g) => String(text).replace(pattern, (mark) => ESCAPES[mark]);

export function tag(name, attributes, content = "") {
  const pairs = Object.entries(attributes).filter(([, value]) => value !== undefined);
  const written = pairs.map(([key, value]) => ` ${key}="${escaped(value, /[&<>"\n]/g)}"`).join("");
  return `<${name}${written}>${content}</${name}>`;
}

export function writeXml({ notes, stacks }) {
  const blocks = stacks.map((state) => blockXml("block", state));
  const comments = notes.map(({ x, y, width, height, text }) =>
    tag(
      "comment",
      { x: rounded(x), y: rounded(y), h: rounded(height), w: rounded(width) },
      escaped(text ?? ""),
    ),
  );
  // After the blocks, since writing a block declares the variables that it uses.
  const variables = allVariables().map(({ name, attributes }) => tag("variable", attributes, escaped(name)));
  const declared = variables.length ? tag("variables", {}, variables.join("")) : "";
  return tag("xml", { xmlns: NAMESPACE }, [declared, ...comments, ...blocks].join(""));
}

/** Equal for two of our programs that differ only in ids, positions and variables that no block uses. */
export function essenceOf(xml) {
  const blocks = xml.replace(/<variables>.*?<\/variables>/s, "");
  return blocks.replace(/<[^>]+>/g, (opening) => opening.replace(/ (id|x|y|h|w)="[^"]*"/g, ""));
}

const rounded = (number) => (number === undefined ? undefined : Math.round(number));

function blockXml(name, state) {
  const saved = state.extraState;
  const disabled = state.disabledReasons?.length ? "true" : undefined;
  const position = { x: rounded(state.x), y: rounded(state.y) };
  const note = state.icons?.comment?.text;
  const content = [
    ...(saved.verbatim ?? []),
    ...Object.entries(state.fields ?? {}).map(([field, value]) => fieldXml(state.type, field, value)),
    note ? tag("comment", {}, escaped(note)) : "",
    ...slotsXml(state),
    state.next ? tag("next", {}, occupants(state.next)) : "",
  ];
  return tag(
    name,
    { type: state.type, id: state.id, ...saved.attributes, disabled, ...position },
    content.join(""),
  );
}

function fieldXml(type, name, value) {
  const spec = specOf(type)?.fields[name];
  const id = spec?.kind === "variable" ? declareVariable(value, spec.variable_type).attributes.id : undefined;
  return tag("field", { name, id }, escaped(value));
}

/** A slot that the file had is written even when empty: for a list or an unknown block it is all we know. */
function slotsXml({ type, inputs = {}, extraState: saved }) {
  const isBody = (name) =>
    saved.statements.includes(name) ||
    (!saved.values.includes(name) && (name in (specOf(type)?.bodies ?? {}) || /^SUBSTACK\d+$/.test(name)));
  const names = [...new Set([...saved.values, ...saved.statements, ...Object.keys(inputs)])];
  const slot = (kind) => (name) => tag(kind, { name }, occupants(inputs[name] ?? {}));
  return [
    ...names.filter((name) => !isBody(name)).map(slot("value")),
    ...names.filter(isBody).map(slot("statement")),
  ];
}

function occupants({ shadow, block }) {
  return (shadow ? blockXml("shadow", shadow) : "") + (block ? blockXml("block", block) : "");
}
