// What the student brought: the conversation, the program with what it does, images and materials.

const SPEAKERS = { student: "Student", tutor: "Tutor", tool: "Tool" };

function drawTurn({ role, text, call }) {
  return el("div", { class: `said ${role}` }, el("b", null, SPEAKERS[role], call && `: ${call}`), text);
}

function drawQuestion(item) {
  const extras = [
    ["Task", item.task],
    ["Materials", item.materials],
    ["Notes for scorers", item.notes],
    ["This question's own criteria", item.criteria],
    ["Reference reply", item.reference],
  ];
  const program = item.code?.map(drawCode) ?? (item.listing && el("pre", null, item.listing));
  return el("section", { class: "question" },
    el("div", { class: "headline-row" },
      el("h2", null, item.id), [item.type, item.category].map((label) => label && tag(inWords(label))),
      [...item.tags].map(([name, value]) => tag(`${inWords(name)}: ${value}`))),
    (item.history ?? []).map(drawTurn),
    drawTurn({ role: "student", text: item.message }),
    item.images.map(({ name, url }) => drawPicture(name, url)),
    el("div", { class: "program" }, program && el("div", null, program), JSON.parse(item.drawings ?? "[]").map(drawDrawing)),
    extras.map(([title, text]) => text && folded(title, () => el("div", { class: "said" }, text))));
}

const drawPicture = (title, url) => el("figure", null, el("img", { src: url, alt: title }), el("figcaption", null, title));

/** As an image, in which a plug-in's SVG can run no script. */
const drawDrawing = (drawing) => drawPicture(drawing.title, `data:image/svg+xml,${encodeURIComponent(drawing.svg)}`);

function drawCode([name, runs]) {
  return el("figure", null, el("figcaption", null, name),
    el("pre", null, runs.map(([part, text]) => (part ? el("span", { class: `code-${part}` }, text) : text))));
}
