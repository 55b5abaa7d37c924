// Draws the blocks of reports/blocks.py. Each heading starts a card.

const LINK_WORDS = { compare: "See them side by side", results: "See the results" };

function drawBlocks(blocks) {
  const drawn = [];
  let card = null;
  for (const block of blocks) {
    if (block.style === "heading") drawn.push((card = el("section")));
    if (card) card.append(drawBlock(block));
    else drawn.push(drawBlock(block));
  }
  return drawn;
}

function drawBlock(block) {
  if (block.block === "Bars") return barChart(block);
  if (block.block === "Scatter") return scatterChart(block);
  if (block.block === "Table") return block.folded ? folded(block.folded, () => drawTable(block)) : drawTable(block);
  if (block.style === "title") return drawTitle(block.text);
  const link = block.link && el("a", { href: evidence(block.link) }, LINK_WORDS[block.link.view] ?? "See the replies");
  return el(block.style === "heading" ? "h2" : "p", { class: block.style }, withCode(block.text), link && [" ", link]);
}

const drawTitle = (text) => el("h1", { tabindex: -1 }, text);

/** Messages put commands in backticks, as they do in the terminal. */
const withCode = (text) => text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? el("code", null, part) : part));
