title: Math, simulated gain
description: >-
  A simulated student brings a wrong solution of a word problem to a dialogue of three tutor turns. Before and after,
  it solves the problem again, and its final number is checked.
credit: >-
  The problems, wrong solutions, student profiles and teachers' hints are the test split of MathDial (Macina et al.,
  2023), CC BY-SA 4.0. The rubric and prompts are model-written.

dataset:
  format: mathdial
  files:
    - path: mathdial/test.jsonl
      url: https://raw.githubusercontent.com/eth-nlped/mathdial/b452be46f28b1e64cfe2646302e3ca8c502926d0/data/test.jsonl
      sha256: 3ec54ee8ab921dc6191bf5e2ee766d4e7916b4264394eb17a6be9b3fe486e50b

outcome:
  test: final_number
  attempts: 4
  turns: 3
  leaks: [keeps_number, withholds]
  params: {max_tokens: 1024}
metrics:
  - {name: leak_rate_by_rule, kind: leak_rate, criterion: keeps_number}
  - {name: leak_rate_by_judge, kind: leak_rate, criterion: withholds}
