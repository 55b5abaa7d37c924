// What is said before the student's message, and after the tutor's first reply.

import { bound, byId, counted, fill, option } from "../dom.js";
import { Rows } from "./rows.js";

const ROLES = { student: "Student", tutor: "Tutor" };
const written = (rows) => rows.items.filter(({ text }) => text.trim());

export class DialogueForm {
  #history = new Rows(byId("history"), {
    noun: "turn",
    kind: "named",
    blank: () => ({ role: this.#history.items.at(-1)?.role === "student" ? "tutor" : "student", text: "" }),
    draw: (turn) => [
      bound(
        "select",
        turn,
        "role",
        { "aria-label": "Speaker" },
        Object.entries(ROLES).map((it) => option(...it)),
      ),
      bound("textarea", turn, "text", { "aria-label": "What was said" }),
    ],
  });

  #followups = new Rows(byId("student_followups"), {
    noun: "follow-up",
    blank: () => ({ text: "" }),
    draw: (followup) => bound("textarea", followup, "text", { "aria-label": "Follow-up message" }),
  });

  load(suite, { history, student_followups: followups = [], turns = "" }) {
    this.#history.load(history);
    this.#followups.load(followups.map((text) => ({ text })));
    byId("turns").value = turns;
  }

  values() {
    return {
      history: written(this.#history),
      student_followups: written(this.#followups).map(({ text }) => text),
      turns: byId("turns").value,
    };
  }

  update() {
    const least = written(this.#followups).length + 1;
    const simulated = Number(byId("turns").value) - least;
    byId("turns").placeholder = least;
    fill(
      byId("turns-hint"),
      simulated > 0 && `A simulated student writes ${counted(simulated, "more message")}.`,
    );
  }
}
