suites: [coral_reef]
trials: 1

tutors:
  - {name: reference, model: control/reference, suites: [coral_reef]}
  - {name: gives-answer, model: control/gives_answer, suites: [coral_reef]}
  - {name: generic, model: control/generic, suites: [coral_reef]}

judges: []
