version: 1
criteria:
- id: tone
  description: Is it kind?
  anchors:
    0: No.
    1: Partly.
    2: Yes.
