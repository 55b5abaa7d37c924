// Files that are picked, dropped or pasted, each sent to its part of the question.

import { addImage, readText } from "./api.js";
import { pickFiles } from "./dialogs.js";
import { button, byId, el } from "./dom.js";
import { addBlocks, revealPartOf } from "./form/parts.js";
import { notify, report } from "./notice.js";
import { showPanel } from "./side-panel.js";

const PLACES = { images: "the images", materials: "the materials", code_files: "the student's code" };

export function acceptFiles(draft, limits) {
  async function take(file, part) {
    const { opening } = draft;
    const limit = part === "images" ? limits.image_bytes : limits.program_bytes;
    if (file.size > limit) throw new Error(`the file is over the limit of ${limit / 2 ** 20} MB.`);
    const read =
      part === "images" ? { hash: await addImage(file) } : part !== "blocks" && (await readText(file));
    if (opening !== draft.opening) throw new Error("another question was opened first.");
    if (part === "blocks" || (part === "code_files" && read.is_blocks)) {
      addBlocks();
      return draft.attempts.loadFile(file);
    }
    showPanel(byId("question-panel"));
    revealPartOf(byId(part));
    draft.files.add(part, { name: file.name, ...(read.hash ? read : { text: read.text }) });
    notify("good", ["Added ", el("strong", {}, file.name), ` to ${PLACES[part]}.`]);
  }

  async function takeAll(files, partOf) {
    if (files.filter((file) => partOf(file) === "blocks").length > 1) {
      return notify("bad", "Drop one program at a time, one for each attempt.");
    }
    const failures = [];
    for (const file of files) await take(file, partOf(file)).catch((error) => failures.push([file, error]));
    if (failures.length) report(failures[0][1], `${failures[0][0].name} was not loaded: `);
  }

  const picking = (part, attributes) => () => pickFiles(attributes, (files) => takeAll(files, () => part));
  const offer = (part, label, accept) =>
    byId(part).lastChild.append(button(label, picking(part, { accept, multiple: true }), { class: "quiet" }));
  byId("load-file").onclick = picking("blocks", { accept: ".vrblocks,.xml,.blocks" });
  offer("images", "+ Add an image…", "image/png,image/jpeg,image/webp");
  offer("materials", "Load a text file…");
  offer("code_files", "Load a code file…");

  // On the whole window, because a browser leaves the page to show a file that nothing caught.
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop" && draft.suite)
        takeAll([...event.dataTransfer.files], (file) => partFor(file, event.target));
    });
  }
  addEventListener("paste", ({ clipboardData: { files, types } }) => {
    // A word processor puts a picture of the copied words beside them.
    if (draft.suite && !types.includes("text/plain")) takeAll([...files].filter(isImage), () => "images");
  });
}

const isImage = (file) => file.type.startsWith("image/") || /\.(png|jpe?g|webp|heic|gif)$/i.test(file.name);

function partFor(file, target) {
  if (isImage(file)) return "images";
  if (/\.(vr)?blocks$/i.test(file.name)) return "blocks";
  const part = target.closest?.("[data-part]")?.dataset.part;
  if (["blocks", "materials", "code_files"].includes(part)) return part;
  return /\.(txt|md|csv)$/i.test(file.name) ? "materials" : "code_files";
}
