// Building elements. Strings only ever become text nodes, so nothing that a model wrote is read as HTML.

function el(tag, attributes, ...children) {
  return fill(withAttributes(document.createElement(tag), attributes), children);
}

function svg(tag, attributes, ...children) {
  return fill(withAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), children);
}

function withAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, value);
  }
  return element;
}

function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

/** `options` holds [value, text] pairs. A choice that is not among them is shown too, so the control never lies. */
function dropDown(label, options, chosen, onChoice) {
  const all = options.some(([value]) => value === chosen) ? options : [...options, [chosen, chosen]];
  const select = el("select", { "aria-label": label, "data-key": label, onchange: () => onChoice(select.value) },
    all.map(([value, text]) => el("option", { value }, text)));
  select.value = chosen;
  return el("label", null, el("span", null, label), select);
}

const unbuilt = new WeakMap();

/** Content that is built when it is first unfolded. */
function folded(summary, build) {
  const details = el("details", { ontoggle: () => details.open && unfold(details) }, el("summary", null, summary));
  unbuilt.set(details, build);
  return details;
}

function unfold(details) {
  if (unbuilt.has(details)) details.append(...[unbuilt.get(details)()].flat());
  unbuilt.delete(details);
  details.open = true;
}

const tag = (text, kind = "", style = null) => el("span", { class: `tag ${kind}`, style }, text);
const note = (...content) => el("p", { class: "note" }, content);
const notice = (...content) => el("p", { class: "notice" }, content);

/** Darker is higher: blue where that is good, and orange where it is bad. Dark text can be read on both. */
function heatStyle(percent, isLowerBetter) {
  const share = Math.max(percent, 0) / 100;
  return `background: hsl(${isLowerBetter ? `22 85% ${98 - 32 * share ** 0.6}` : `205 62% ${98 - 30 * share ** 1.8}`}%)`;
}

/** Beside a minus sign, a dash would be misread. */
const intervalText = (low, high) => `${low.toFixed(1)}${low < 0 ? " to " : "–"}${high.toFixed(1)}`;
const inWords = (identifier) => identifier.replaceAll("_", " ");
const counted = (count, one, many = `${one}s`) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
const isNarrow = () => matchMedia("(max-width: 760px)").matches;
