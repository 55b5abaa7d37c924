// Which parts of the form are shown: those that the suite or the question uses, and those that are asked for.

import { button, byId, fill, focusFirstControl } from "../dom.js";

const LABELS = {
  dialogue: "More turns",
  history: "Earlier conversation",
  materials: "Materials",
  code_files: "Code",
  blocks: "VEX blocks",
  images: "Images",
  expected: "Protected or expected values",
  tags: "Tags",
  group: "Group",
  tutor_prompt: "Tutor's instructions",
  variables: "Prompt values",
};
const FIELDS = { dialogue: ["turns", "student_followups", "student_situation"] };

const elementsOf = (part) => [...document.querySelectorAll(`[data-part=${part}]`)];
const isShown = (part) => !elementsOf(part)[0].hidden;
let onBlocksAdded;

export function showParts(suite, { form, programs }, startBlocks) {
  onBlocksAdded = startBlocks;
  const values = { ...form, blocks: programs };
  const isUsed = (field) => suite.uses.includes(field) || values[field]?.length > 0;
  for (const element of document.querySelectorAll("[data-part]")) {
    const { part } = element.dataset;
    element.hidden = !(FIELDS[part] ?? [part]).some(isUsed);
  }
  byId("more").open = false;
  offerTheRest();
}

export function revealPartOf(element) {
  const part = element.closest("[data-part]")?.dataset.part;
  if (part) reveal(part);
}

export const addBlocks = () => reveal("blocks");

function reveal(part) {
  if (isShown(part)) return;
  for (const element of elementsOf(part)) element.hidden = false;
  if (part === "blocks") onBlocksAdded();
  offerTheRest();
}

function offerTheRest() {
  const add = (part) => {
    reveal(part);
    focusFirstControl(elementsOf(part)[0]);
  };
  const rest = Object.keys(LABELS).filter((part) => !isShown(part));
  fill(
    byId("more-parts"),
    rest.map((part) => button(`+ ${LABELS[part]}`, () => add(part))),
  );
  byId("more").hidden = !rest.length;
}
