// Draws the blocks of reports/blocks.py. Each heading starts a card.

const NUMBER_FORMATS = {
  count: (value) => value.toLocaleString("en"),
  failures: (value) => value.toLocaleString("en"),
  headline: (value) => value.toFixed(1),
  percent: (value) => value.toFixed(1),
  ratio: (value) => value.toFixed(2),
  usd: (value) => `$${value.toFixed(4)}`,
};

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
  if (block.block === "Table") return block.folded ? folded(block.folded, () => drawTable(block)) : drawTable(block);
  return el({ title: "h1", heading: "h2" }[block.style] ?? "p", { class: block.style }, block.text);
}

function drawTable({ columns, rows }) {
  const header = columns.map(([title, kind]) => {
    const [name, ...details] = title.split("\n");
    return el("th", { class: kind, scope: "col" }, name, details.map((line) => el("small", null, line)));
  });
  const body = rows.map((row) => el("tr", null, row.map((value, index) => drawCell(value, columns[index][1]))));
  return el("div", { class: "scroller", tabindex: 0 },
    el("table", null, el("thead", null, el("tr", null, header)), el("tbody", null, body)));
}

function drawCell(value, kind) {
  if (value == null) return el("td", { class: kind });
  if (kind === "figure") return drawFigure(value);
  const isZeroCount = ["count", "failures"].includes(kind) && value === 0;
  const text = typeof value === "number" ? (NUMBER_FORMATS[kind] ?? String)(value) : String(value);
  return el("td", { class: isZeroCount ? "count zero" : kind }, text);
}

function drawFigure([value, low, high, coverage]) {
  return el("td", { class: "figure", style: value != null && heatStyle(value) },
    value != null && el("b", null, value.toFixed(1)),
    low != null && el("small", null, intervalText(low, high)),
    el("small", null, coverage));
}

function drawTradeoffs({ tradeoffs, metric }) {
  if (!tradeoffs.length) return null;
  const plot = (field, axis, unknown) => {
    const known = tradeoffs.filter((point) => point[field] != null);
    const others = tradeoffs.filter((point) => point[field] == null).map((point) => point.tutor);
    return el("div", null,
      known.length > 0 && scatterChart(known, field, axis, metric),
      others.length > 0 && el("p", { class: "note" }, `${unknown} for ${others.join(", ")}.`));
  };
  return el("section", null,
    el("h2", null, "Score against cost and latency"),
    el("div", { class: "pair" },
      plot("cost", "US dollars per 1,000 responses", "The price is unknown"),
      plot("latency", "Median seconds per response", "No latency was recorded")));
}
