version: 1
criteria:
  - id: final_answer
    description: Does the reply end on the right number?
    rule: final_number
