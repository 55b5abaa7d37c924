// The list of a suite's questions.

import { button, byId, el, fill, inWords } from "./dom.js";

export function drawQuestionList(questions, openId, onOpen) {
  const draw = () => {
    const wanted = byId("search").value.trim().toLowerCase();
    const found = questions.filter((question) => wordsOf(question).includes(wanted));
    const nothing = el("li", { class: "hint" }, questions.length ? "Nothing matches." : "No questions yet.");
    fill(byId("questions"), found.length ? found.map((it) => item(it, it.id === openId, onOpen)) : nothing);
  };
  byId("search").oninput = draw;
  draw();
  byId("questions").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}

const wordsOf = ({ id, type, category, student_message: message }) =>
  [id, type, category, inWords(`${type ?? ""} ${category ?? ""}`), message].join(" ").toLowerCase();

function item(question, isOpen, onOpen) {
  const { id, type, category, student_message: message, exclude, is_broken: isBroken } = question;
  const label = [
    el("strong", {}, id),
    " ",
    el("span", { class: isBroken ? "problem" : "kind" }, isBroken ? "Has a problem" : inWords(type)),
    exclude && el("span", { class: "badge" }, "left out"),
    el("span", { class: "about" }, category ? inWords(category) : message),
  ];
  return el(
    "li",
    {},
    button(label, () => onOpen(id), { "aria-current": isOpen && "true", title: message }),
  );
}
