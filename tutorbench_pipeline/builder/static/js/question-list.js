// The list of a suite's questions.

import { button, byId, el, fill, inWords } from "./dom.js";

export function drawQuestionList(questions, openId, onOpen) {
  const draw = () => {
    const wanted = byId("search").value.trim().toLowerCase();
    const found = questions.filter((question) => wordsOf(question).includes(wanted));
    const nothing = el("li", { class: "hint" }, questions.length ? "Nothing matches." : "No questions yet.");
    fill(byId("questions"), found.length ? found.map((it) => item(it, it.id === openId, onOpen)) : nothing);
  };
  const list = byId("questions");
  const hadFocus = list.contains(document.activeElement);
  byId("search").oninput = draw;
  draw();
  const current = list.querySelector("[aria-current]");
  if (hadFocus) (current ?? byId("search")).focus({ preventScroll: true });
  // scrollIntoView would also move the page, which on a phone takes the form out of sight.
  const above = current ? current.offsetTop - list.scrollTop : 0;
  if (above < 0 || above > list.clientHeight - current?.offsetHeight)
    list.scrollTop += above - list.clientHeight / 3;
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
