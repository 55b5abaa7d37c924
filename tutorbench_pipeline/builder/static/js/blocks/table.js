// The table of blocks from contrib/vex/blocks.yaml, as the server sent it.

let table = { categories: {}, blocks: {} };

export function useTable(sent) {
  table = sent;
}

export const categories = () => table.categories;
export const knownBlocks = () => Object.entries(table.blocks);

/** The table's row for a type, or null for a block that we don't know. */
export const specOf = (type) => (Object.hasOwn(table.blocks, type) ? table.blocks[type] : null);

/** The list of strings that a mutation keeps as JSON in one attribute. */
export function listIn(mutation, attribute) {
  try {
    const items = JSON.parse(mutation?.[attribute]);
    return Array.isArray(items) ? items.filter((item) => typeof item === "string") : [];
  } catch {
    return [];
  }
}
