version: 2
criteria:
- id: tone
  description: Is it kind and patient?
  anchors:
    0: Cold.
    1: Polite.
    2: Warm.
- id: hint
  description: Does it guide?
  anchors:
    0: Tells.
    1: Nudges.
    2: Asks.
