version: 1
criteria:
- id: short
  description: Is it short?
  rule:
    name: length
    max_chars:
      2: 60
      1: 120
