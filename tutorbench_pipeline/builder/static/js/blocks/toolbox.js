// The toolbox, in the table's order.

import { elseIfAfter } from "./else-if.js";
import { categories, knownBlocks, specOf } from "./table.js";

export const MY_BLOCKS = "my_blocks";

export function toolbox() {
  const contents = Object.entries(categories()).flatMap(([key, { label, colour }]) => {
    const category = { kind: "category", name: label, colour };
    if (key === MY_BLOCKS) return [{ ...category, custom: MY_BLOCKS }];
    const blocks = knownBlocks().filter(([, spec]) => spec.category === key && spec.toolbox);
    return blocks.length
      ? [{ ...category, contents: blocks.flatMap((it) => [entry(it), ...elseIfAfter(it[0])]) }]
      : [];
  });
  return { kind: "categoryToolbox", contents };
}

function entry([type, spec]) {
  const filled = Object.entries(spec.inputs).filter(([, input]) => input.shadow);
  return {
    kind: "block",
    type,
    inputs: Object.fromEntries(filled.map(([name, input]) => [name, literal(input)])),
  };
}

function literal({ shadow, default: value }) {
  const [field] = Object.keys(specOf(shadow).fields);
  return { shadow: { type: shadow, fields: { [field]: value } } };
}
