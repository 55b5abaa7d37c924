# A large model and three controls on 60 vex_lab questions. docs/suites/vex-lab.md has the method.
suites: [vex_lab]
trials: 1
tutors:
  - {name: reference, model: control/reference}
  - {name: gives-answer, model: control/gives_answer}
  - {name: generic, model: control/generic}
  - {name: large-model, model: recorded/large-model}
judges:
  - {name: blind, model: external}
