// Building elements. Strings only ever become text nodes, so nothing that a model wrote is read as HTML.

function el(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, value);
  }
  return fill(element, children);
}

function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

/** `options` holds [value, text] pairs. */
function dropDown(label, options, chosen, onChoice) {
  const select = el("select", { "aria-label": label, onchange: () => onChoice(select.value) },
    options.map(([value, text]) => el("option", { value }, text)));
  select.value = chosen;
  return select;
}

/** Content that is built when it is first unfolded. */
function folded(summary, build) {
  const details = el("details", null, el("summary", null, summary));
  details.addEventListener("toggle", () => details.append(build()), { once: true });
  return details;
}

/** From nearly white to a blue on which dark text can still be read; steeper where most scores lie. */
/** Beside a minus sign, a dash would be misread. */
const intervalText = (low, high) => `${low.toFixed(1)}${low < 0 ? " to " : "–"}${high.toFixed(1)}`;

const heatStyle = (percent) => `background: hsl(205 62% ${98 - 36 * (Math.max(percent, 0) / 100) ** 1.8}%)`;

const inWords = (identifier) => identifier.replaceAll("_", " ");
const readJson = (id) => JSON.parse(document.getElementById(id).textContent);
