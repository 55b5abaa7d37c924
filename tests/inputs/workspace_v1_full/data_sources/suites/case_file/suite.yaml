dataset:
  format: tutor_eval
  files:
  - path: cases.json
total: categories
