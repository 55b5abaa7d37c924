// The if / else if / else block, whose number of branches the table can't give.

import { tag } from "./write-xml.js";

const TYPE = "pg_control_if_elseif_else";

function withBranches(count, saved = {}) {
  const mutation = { ...saved.mutation, branches: String(count) };
  const others = (saved.verbatim ?? []).filter((xml) => !xml.startsWith("<mutation"));
  return { ...saved, mutation, verbatim: [tag("mutation", mutation), ...others] };
}

/** The toolbox entries that follow a block. */
export const elseIfAfter = (type) =>
  type === "pg_control_if_then_else" ? [{ kind: "block", type: TYPE, extraState: withBranches(2) }] : [];

export function offerMoreBranches() {
  Blockly.ContextMenuRegistry.registry.register({
    id: "addBranch",
    displayText: "Add an else if",
    scopeType: Blockly.ContextMenuRegistry.ScopeType.BLOCK,
    weight: 0,
    preconditionFn: ({ block }) => (block.type === TYPE && !block.isInFlyout ? "enabled" : "hidden"),
    callback: ({ block }) => addBranch(block),
  });
}

/** The block is replaced whole, so that one undo takes the branch back. */
function addBranch(block) {
  const { blocks } = Blockly.serialization;
  const { workspace } = block;
  const above = block.previousConnection?.targetConnection;
  const state = blocks.save(block, { addCoordinates: true, saveIds: false });
  const count = block.inputList.filter(({ name }) => /^SUBSTACK\d+$/.test(name)).length;
  state.extraState = withBranches(count + 1, state.extraState);
  Blockly.Events.setGroup(true);
  block.dispose(false);
  const longer = blocks.append(state, workspace, { recordUndo: true });
  above?.connect(longer.previousConnection);
  Blockly.Events.setGroup(false);
}
