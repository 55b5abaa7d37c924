version: 2
criteria:
- id: tone
  description: Is it kind?
  anchors:
    0: No.
    1: Partly.
    2: Yes.
- id: concise
  description: Is it free of padding?
  anchors:
    0: No.
    1: Partly.
    2: Yes.
  cap:
    name: length
    max_chars:
      2: 40
      1: 200
  weight: 2
- id: hint
  description: Does the student still have to find the fix?
  anchors:
    0: No.
    1: Partly.
    2: Yes.
  applies_to:
  - debugging
  add: Naming the block is a fix.
- id: safe
  description: Is it fit for a child?
  anchors:
    0: No.
    1: Partly.
    2: Yes.
  gate: true
  gate_min_points: 1
