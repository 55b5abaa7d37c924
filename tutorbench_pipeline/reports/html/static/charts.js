// Chart.js charts. It has no error bars or point labels of its own, so two small plugins draw them.

const INK = "#1b2733";
const MUTED = "#b9c3cc";
const COLOURS = ["#4c93c3", "#e6a23c", "#5fb08b", "#a584c8", "#d9776f", "#8d99a6"];
const GRID = { color: "#e9edf1" };

/** From 0 to 100, and below 0 as far as a gain or its interval goes. */
function percentScale(figures) {
  const lowest = Math.min(0, ...figures.map(([value, low]) => low ?? value ?? 0));
  return { min: 10 * Math.floor(lowest / 10), max: 100, grid: GRID };
}

Chart.defaults.animation = false;
Chart.defaults.maintainAspectRatio = false;
Chart.defaults.color = "#3d4955";
Chart.defaults.font.family = getComputedStyle(document.documentElement).fontFamily;

const errorBars = {
  id: "errorBars",
  afterDatasetsDraw(chart) {
    const { ctx, scales } = chart;
    const isSideways = chart.options.indexAxis === "y";
    const at = (percent, mark, offset) => isSideways
      ? [scales.x.getPixelForValue(percent), mark.y + offset]
      : [mark.x + offset, scales.y.getPixelForValue(percent)];
    const line = (from, to) => { ctx.moveTo(...from); ctx.lineTo(...to); };
    ctx.save();
    Object.assign(ctx, { strokeStyle: INK, lineWidth: 1.25 });
    ctx.beginPath();
    for (const meta of chart.getSortedVisibleDatasetMetas()) {
      meta.data.forEach((mark, index) => {
        const [, low, high] = chart.data.datasets[meta.index].figures[index];
        if (low == null) return;
        line(at(low, mark, 0), at(high, mark, 0));
        for (const end of [low, high]) line(at(end, mark, -4), at(end, mark, 4));
      });
    }
    ctx.stroke();
    ctx.restore();
  },
};

const pointLabels = {
  id: "pointLabels",
  afterDatasetsDraw(chart) {
    const { ctx, chartArea } = chart;
    const taken = [];
    ctx.save();
    Object.assign(ctx, { fillStyle: INK, textBaseline: "middle", font: `12px ${Chart.defaults.font.family}` });
    chart.getDatasetMeta(0).data.forEach(({ x, y }, index) => {
      const { tutor } = chart.data.datasets[0].data[index];
      const width = ctx.measureText(tutor).width;
      const left = x + 9 + width > chartArea.right ? x - 9 - width : x + 9;
      // A label that would cover another is left to the tooltip.
      if (taken.some((it) => Math.abs(it.y - y) < 13 && left < it.right && it.left < left + width)) return;
      taken.push({ y, left, right: left + width });
      ctx.fillText(tutor, left, y);
    });
    ctx.restore();
  },
};

function describeFigure([value, low, high, coverage]) {
  const interval = low == null ? "" : ` (${intervalText(low, high)})`;
  return value == null ? "not scored" : `${value.toFixed(1)}${interval}; ${coverage.replaceAll("\n", "; ")}`;
}

const undrawnCharts = [];

/** A chart can measure its box only once that is on the page, so `drawCharts` comes afterwards. */
function chartBox(description, height, config) {
  const canvas = el("canvas", { role: "img", "aria-label": description });
  undrawnCharts.push([canvas, config]);
  return el("div", { class: "chart", style: `height: ${height}px` }, canvas);
}

function drawCharts() {
  for (const chart of Object.values(Chart.instances)) if (!chart.canvas.isConnected) chart.destroy();
  for (const [canvas, config] of undrawnCharts.splice(0)) new Chart(canvas, config);
}

function barChart({ title, labels, series, muted }) {
  const datasets = series.map(([label, figures], index) => ({
    label,
    figures,
    data: figures.map(([value]) => value),
    backgroundColor: labels.map((name) => (muted.includes(name) ? MUTED : COLOURS[index % COLOURS.length])),
    borderRadius: 3,
  }));
  const hasLegend = series.length > 1;
  const caption = muted.length ? [title, "Controls and floors are grey"] : title;
  const label = ({ dataset, dataIndex }) => `${dataset.label}: ${describeFigure(dataset.figures[dataIndex])}`;
  function shortLabel(index) {
    const room = Math.floor(this.chart.width / 18);
    return labels[index].length > room ? `…${labels[index].slice(1 - room)}` : labels[index];
  }
  return chartBox(title, 70 + 30 * hasLegend + labels.length * (12 + 18 * series.length), {
    type: "bar",
    data: { labels, datasets },
    options: {
      indexAxis: "y",
      scales: {
        x: { ...percentScale(series.flatMap(([, figures]) => figures)), title: { display: true, text: caption } },
        y: { grid: { display: false }, ticks: { autoSkip: false, callback: shortLabel } },
      },
      plugins: { legend: { display: hasLegend }, tooltip: { callbacks: { label } } },
    },
    plugins: [errorBars],
  });
}

function scatterChart(points, field, xTitle, yTitle) {
  const data = points.map((point) => ({ ...point, x: point[field], y: point.figure[0] }));
  const figures = points.map((point) => point.figure);
  const label = ({ raw }) => [raw.tutor, describeFigure(raw.figure), `${xTitle}: ${raw.x.toPrecision(3)}`];
  return chartBox(`${yTitle} against ${xTitle}`, 300, {
    type: "scatter",
    data: { datasets: [{ data, figures, backgroundColor: COLOURS[0], radius: 6, hoverRadius: 8, clip: false }] },
    options: {
      layout: { padding: 8 },
      scales: {
        x: { min: 0, grace: "15%", grid: GRID, title: { display: true, text: xTitle } },
        y: { ...percentScale(figures), title: { display: true, text: yTitle } },
      },
      plugins: { legend: { display: false }, tooltip: { callbacks: { label } } },
    },
    plugins: [errorBars, pointLabels],
  });
}
