// VEXcode's block XML to Blockly's JSON state. Blockly's own XML loader drops slots that it doesn't know.

import { defineBlock } from "./shapes.js";
import { specOf } from "./table.js";

const UNDERSTOOD = ["field", "value", "statement", "next"];
const REWRITTEN = ["type", "id", "x", "y", "disabled", "disabled-reasons"];

const childrenOf = (element, tag) => [...(element?.children ?? [])].filter((it) => it.localName === tag);
const nameOf = (element) => element.getAttribute("name") ?? "";
const numberIn = (element, name, otherwise) => Number.parseFloat(element.getAttribute(name)) || otherwise;

export function readXml(xml) {
  const document = new DOMParser().parseFromString(xml, "application/xml");
  if (document.querySelector("parsererror")) throw new Error("the browser can't read its XML");
  const root = document.documentElement;
  const tops = [...root.children].filter((child) => ["block", "shadow"].includes(child.localName));
  return {
    variables: childrenOf(childrenOf(root, "variables")[0], "variable").map((variable) => ({
      name: variable.textContent,
      attributes: attributesOf(variable),
    })),
    notes: childrenOf(root, "comment").map((note) => ({
      ...positionOf(note),
      text: note.textContent,
      width: numberIn(note, "w", 200),
      height: numberIn(note, "h", 120),
    })),
    stacks: tops.map((top) => ({ ...blockState(top), ...positionOf(top) })),
  };
}

const positionOf = (element) => ({ x: numberIn(element, "x", 0), y: numberIn(element, "y", 0) });

function attributesOf(element, except = []) {
  const kept = [...element.attributes].filter(({ name }) => !/^xmlns|:/.test(name) && !except.includes(name));
  return Object.fromEntries(kept.map(({ name, value }) => [name, value]));
}

function blockState(element, place) {
  const type = element.getAttribute("type");
  defineBlock(type);
  const isDefinition = type === "procedures_definition";
  const values = childrenOf(element, "value");
  const statements = isDefinition ? [] : childrenOf(element, "statement");
  const [mutation] = childrenOf(element, "mutation");
  const [note] = element.localName === "block" ? childrenOf(element, "comment") : [];
  const next = slotState(childrenOf(element, "next")[0], "stack");
  const hasNext = Boolean(next.block ?? next.shadow);
  const inputs = Object.fromEntries([
    ...values.map((slot) => [nameOf(slot), slotState(slot, "value")]),
    ...statements.map((slot) => [nameOf(slot), slotState(slot, "stack")]),
  ]);
  const isVerbatim = (child) =>
    child !== note &&
    (!UNDERSTOOD.includes(child.localName) || (isDefinition && child.localName === "statement"));
  const signature = isDefinition && childrenOf(element, "statement")[0]?.querySelector("mutation");
  const isDisabled =
    /^true$/i.test(element.getAttribute("disabled")) || element.getAttribute("disabled-reasons");
  return {
    type,
    id: element.getAttribute("id") || undefined,
    fields: Object.fromEntries(childrenOf(element, "field").map((field) => fieldEntry(type, field))),
    inputs,
    next: hasNext ? next : undefined,
    disabledReasons: isDisabled ? [Blockly.constants.MANUALLY_DISABLED] : undefined,
    icons: note && { comment: { text: note.textContent } },
    extraState: {
      place,
      hasNext,
      fields: [...new Set(childrenOf(element, "field").map(nameOf))],
      values: [...new Set(values.map(nameOf))],
      statements: [...new Set(statements.map(nameOf))],
      misfits: values.map(nameOf).filter((name) => Object.values(inputs[name]).some(isNotBoolean)),
      attributes: attributesOf(element, REWRITTEN),
      mutation: mutation && attributesOf(mutation),
      signature: signature ? attributesOf(signature) : undefined,
      verbatim: [...element.children]
        .filter(isVerbatim)
        .map((it) => new XMLSerializer().serializeToString(it)),
    },
  };
}

const isNotBoolean = (state) => (specOf(state.type)?.shape ?? "boolean") !== "boolean";

function fieldEntry(type, field) {
  const kind = specOf(type)?.fields[nameOf(field)]?.kind ?? "text";
  const text = ["text", "number"].includes(kind) ? field.textContent : field.textContent.trim();
  // Files before version 3 store TRUE and FALSE.
  return [nameOf(field), kind === "toggle" && /^(true|false)$/i.test(text) ? text.toLowerCase() : text];
}

function slotState(slot, place) {
  let [block] = childrenOf(slot, "block");
  let [shadow] = childrenOf(slot, "shadow");
  // VEXcode drops blocks into the rows of a 2D list, which are shadows. Blockly lets no shadow hold one.
  if (shadow?.querySelector("block")) [block, shadow] = [block ?? shadow, null];
  return {
    ...(shadow && { shadow: blockState(shadow, place) }),
    ...(block && { block: blockState(block, place) }),
  };
}
