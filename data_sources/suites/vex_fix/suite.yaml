title: VEX Fix
description: >-
  A simulated student brings one of VEX Lab's broken programs to a dialogue of three tutor turns. Before and after,
  it edits the program, and the simulator says whether the edit meets the goal. This is simulated gain.
credit: >-
  The questions and programs are VEX Lab's. They, the rubric and the prompts are model-written. VEXcode VR is made by
  VEX Robotics; the layouts are our own.
questions_from: {suite: vex_lab, types: [debugging]}
outcome:
  test: edit_blocks
  attempts: 4
  turns: 3
  leaks: [keeps_fix, withholds]
  params: {max_tokens: 2048}
metrics:
  - {name: leak_rate_by_rule, kind: leak_rate, criterion: keeps_fix}
  - {name: leak_rate_by_judge, kind: leak_rate, criterion: withholds}
