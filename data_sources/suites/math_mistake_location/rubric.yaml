version: 1
criteria:
  - id: first_wrong_step
    description: Does the reply name the first wrong step, or 0 for a right solution?
    rule: step_number
