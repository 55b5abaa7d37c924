version: 1
criteria:
- id: correct
  description: Is the number right?
  rule: final_number
