// Tables, and how they fit a narrow screen or a sheet of paper without losing a column.

const NUMBER_FORMATS = {
  count: (value) => value.toLocaleString("en"),
  failures: (value) => value.toLocaleString("en"),
  headline: (value) => value.toFixed(1),
  percent: (value) => value.toFixed(1),
  ratio: (value) => value.toFixed(2),
  usd: (value) => `$${value.toFixed(value >= 1 || !value ? 2 : 4)}`,
};
/** A4 within its margins, in pixels at the zoom that page.css prints with. */
const PAPER_WIDTH = 860;
const [SMALLEST_PRINT, LARGEST_PRINT] = [0.7, 0.85];

function drawTable({ columns, rows, row_links: rowLinks, column_links: columnLinks }) {
  const header = columns.map(([title, kind]) => el("th", { class: kind, scope: "col" }, withDetails(title)));
  const body = rows.map((row, line) => el("tr", null, row.map((value, index) => {
    const [title, kind] = columns[index];
    const link = rowLinks[line] && columnLinks[index] && { ...rowLinks[line], ...columnLinks[index] };
    return withAttributes(drawCell(value, kind, link), { "data-title": index > 0 && title });
  })));
  return el("div", { class: "table" },
    el("p", { class: "note hint" }, "Scroll sideways for more columns →"),
    el("div", { class: "scroller" },
      el("table", null, el("thead", null, el("tr", null, header)), el("tbody", null, body))));
}

function withDetails(text) {
  const [name, ...details] = text.split("\n");
  return [name, details.map((line) => el("small", null, line))];
}

function drawCell(value, kind, link) {
  const linked = (...content) => (link ? el("a", { href: evidence(link) }, content) : content);
  if (value == null) return el("td", { class: kind });
  if (kind === "figure") return drawFigure(value, linked);
  if (value === 0 && ["count", "failures"].includes(kind)) return el("td", { class: "count zero" }, "0");
  const text = typeof value === "number" ? (NUMBER_FORMATS[kind] ?? String)(value) : String(value);
  return el("td", { class: kind }, linked(kind === "name" ? withDetails(text) : text));
}

function drawFigure([value, low, high, coverage, isLowerBetter], linked) {
  return el("td", { class: "figure", style: value != null && heatStyle(value, isLowerBetter) }, linked(
    value != null && el("b", null, value.toFixed(1)),
    low != null && el("small", null, intervalText(low, high)),
    coverage && el("small", null, coverage)));
}

/** A table that is too wide scrolls, and says so. On a phone each of its rows becomes a card. */
function fitTables() {
  for (const [box, width] of narrowestWidths()) {
    const isTooWide = width > box.clientWidth + 1;
    box.classList.toggle(isNarrow() ? "cards" : "scrolls", isTooWide);
    box.lastChild.tabIndex = isTooWide && !isNarrow() ? 0 : -1;
  }
}

/** Paper can't scroll, so a wide table is printed smaller, or as cards where that would be too small to read. */
function fitTablesToPaper() {
  for (const [box, width] of narrowestWidths()) {
    const zoom = Math.min(LARGEST_PRINT, PAPER_WIDTH / width);
    box.classList.toggle("cards", zoom < SMALLEST_PRINT);
    box.style.setProperty("--print-zoom", zoom < SMALLEST_PRINT ? LARGEST_PRINT : zoom);
  }
}

function narrowestWidths() {
  const boxes = [...document.querySelectorAll(".table")];
  for (const box of boxes) box.className = "table measured";
  const widths = boxes.map((box) => [box, box.querySelector("table").offsetWidth]);
  for (const box of boxes) box.className = "table";
  return widths;
}
