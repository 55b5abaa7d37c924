// Charts as plain elements, so that each mark is a link, takes the focus, and prints at any width.

const COLOURS = ["#4c93c3", "#e6a23c", "#5fb08b", "#a584c8", "#d9776f", "#8d99a6"];

/** From 0 to 100, and below 0 as far as a gain or its interval goes. `at` gives a share of the axis, in per cent. */
function percentScale(figures) {
  const lowest = Math.min(0, ...figures.map(([value, low]) => low ?? value ?? 0));
  const step = lowest < -25 ? 50 : 25;
  return scaleOf(step * Math.floor(lowest / step), 100, step);
}

function roundScale(values) {
  const most = Math.max(...values) || 1;
  const unit = 10 ** Math.floor(Math.log10(most / 3));
  const step = unit * [1, 2, 5, 10].find((times) => 3 * unit * times >= most);
  return scaleOf(0, step * Math.ceil(most / step), step);
}

function scaleOf(min, max, step) {
  const ticks = Array.from({ length: Math.round((max - min) / step) + 1 }, (_, n) => +(min + n * step).toPrecision(3));
  return { ticks, at: (value) => (100 * (value - min)) / (max - min) };
}

const figureText = ([value, low, high]) => value.toFixed(1) + (low == null ? "" : ` (${intervalText(low, high)})`);
const tickLabels = ({ ticks, at }, side) => ticks.map((it) => el("span", { style: `${side}: ${at(it)}%` }, `${it}`));

function barChart({ title, labels, series, muted, unranked, links }) {
  const scale = percentScale(series.flatMap(([, figures]) => figures));
  const span = (from, to) => `left: ${scale.at(Math.min(from, to))}%; right: ${100 - scale.at(Math.max(from, to))}%`;
  const bar = (label, [value, low, high], colour) => el("span", { class: "track" },
    scale.ticks.map((it) => el("i", { class: "rule", style: `left: ${scale.at(it)}%` })),
    value != null && el("i", {
      class: unranked.includes(label) ? "bar unranked" : "bar",
      style: `${span(0, value)}; --colour: ${muted.includes(label) ? "#b9c3cc" : colour}`,
    }),
    low != null && el("i", { class: "whisker", style: span(low, high) }));
  const rows = labels.map((label, row) => el(links[row] ? "a" : "div",
    { class: "bar-row", href: links[row] && evidence(links[row]) },
    series.map(([, figures], index) => [
      el("span", { class: "label" }, !index && label),
      bar(label, figures[row], COLOURS[index % COLOURS.length]),
      el("span", { class: "value" }, figures[row][0]?.toFixed(1) ?? "–"),
    ])));
  const legend = series.length > 1 && series.map(([name], index) =>
    el("span", { class: "legend", style: `--colour: ${COLOURS[index % COLOURS.length]}` }, name));
  return el("figure", { class: "bars" }, rows,
    el("div", { class: "bar-row", "aria-hidden": true }, el("span"), el("span", { class: "ticks" }, tickLabels(scale, "left"))),
    el("figcaption", null, `${title}.`, muted.length > 0 && " Controls and floors are grey.",
      unranked.length > 0 && " A striped bar has too few replies for a rank.", legend));
}

/** The names stand in a column of equal rows, each joined to its point, so no two can overprint. */
function scatterChart({ x_title: xTitle, y_title: yTitle, points }) {
  const across = roundScale(points.map(([, x]) => x));
  const up = percentScale(points.map(([, , figure]) => figure));
  const [xAt, yAt] = [(x) => `${0.9 * across.at(x)}%`, (y) => `${100 - up.at(y)}%`];
  const line = (kind, x1, y1, x2, y2) => svg("line", { class: kind, x1, y1, x2, y2 });
  const sorted = [...points].sort((first, second) => second[2][0] - first[2][0] || first[1] - second[1]);
  const marks = sorted.map(([, x, [value, low, high], link], index) =>
    svg("a", { href: evidence(link), tabindex: -1, style: `color: ${COLOURS[index % COLOURS.length]}` },
      line("leader", xAt(x), yAt(value), "100%", `${(100 * (index + 0.5)) / sorted.length}%`),
      low != null && line("interval", xAt(x), yAt(low), xAt(x), yAt(high)),
      svg("circle", { cx: xAt(x), cy: yAt(value), r: 6 })));
  return el("figure", { class: "scatter" },
    el("figcaption", null, `${yTitle}, with 95% intervals`),
    el("div", { class: "y-ticks", "aria-hidden": true }, tickLabels(up, "bottom")),
    el("div", { class: "plot" }, svg("svg", { "aria-hidden": true },
      up.ticks.map((it) => line("grid", 0, yAt(it), "90%", yAt(it))),
      across.ticks.map((it) => line("grid", xAt(it), 0, xAt(it), "100%")), marks)),
    el("div", { class: "names" }, sorted.map(([label, x, figure, link]) =>
      el("a", { href: evidence(link) }, label, el("small", null, `${figureText(figure)} at ${+x.toPrecision(3)}`)))),
    el("div", { class: "ticks", "aria-hidden": true }, tickLabels(across, "left")),
    el("div", { class: "axis-title" }, xTitle));
}
