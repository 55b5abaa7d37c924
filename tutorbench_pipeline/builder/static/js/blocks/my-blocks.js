// The My Blocks category: a button that defines a block, and what each definition on screen offers.

import { askText } from "../dialogs.js";
import { listIn } from "./table.js";
import { tag } from "./write-xml.js";

const ARGUMENT = /\(([^()]+)\)|<([^<>]+)>/g;

export function myBlocksFlyout(workspace) {
  const definitions = workspace.getBlocksByType("procedures_definition", false);
  const signatures = definitions.map((block) => block.saved.signature).filter((it) => it?.proccode);
  return [{ kind: "button", text: "Make a Block", callbackkey: "make_block" }, ...signatures.flatMap(offers)];
}

export async function makeBlock(workspace) {
  const words = await askText({
    title: "Make a Block",
    label: "Name",
    hint: "Put number inputs in ( ) and true-or-false inputs in < >, as in: square (size)",
  });
  if (!words) return;
  const names = [...words.matchAll(ARGUMENT)].map((found) => found[1] ?? found[2]);
  const signature = {
    proccode: words.replace(ARGUMENT, (_, number) => (number ? "%n" : "%b")),
    argumentids: JSON.stringify(names.map(() => Blockly.utils.idGenerator.genUid())),
    argumentnames: JSON.stringify(names),
  };
  const prototype = tag("shadow", { type: "procedures_prototype" }, tag("mutation", signature));
  const extraState = { signature, verbatim: [tag("statement", { name: "custom_block" }, prototype)] };
  const { left, bottom } = workspace.getBlocksBoundingBox();
  const state = { type: "procedures_definition", x: left, y: bottom + 60, extraState };
  const block = Blockly.serialization.blocks.append(state, workspace, { recordUndo: true });
  workspace.hideChaff();
  workspace.centerOnBlock(block.id);
}

function offers(signature) {
  const marks = signature.proccode.match(/%[nbs]/g) ?? [];
  const mutation = { proccode: signature.proccode, argumentids: signature.argumentids ?? "[]" };
  const numbers = listIn(signature, "argumentids").filter(
    (_, index) => marks[index] && marks[index] !== "%b",
  );
  const call = {
    kind: "block",
    type: "procedures_call",
    extraState: { mutation, verbatim: [tag("mutation", mutation)] },
    inputs: Object.fromEntries(
      numbers.map((id) => [id, { shadow: { type: "math_number", fields: { NUM: "1" } } }]),
    ),
  };
  const reporters = listIn(signature, "argumentnames").map((name, index) => ({
    kind: "block",
    type: marks[index] === "%b" ? "argument_reporter_boolean" : "argument_reporter_number",
    fields: { VALUE: name },
  }));
  return [call, ...reporters];
}
