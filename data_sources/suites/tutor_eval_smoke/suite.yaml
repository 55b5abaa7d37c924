title: TutorEval smoke test
description: >-
  Seven mathematics cases that rules score by keywords, with no judge. It shows that a tutor is wired up and
  keeps two answers to itself. It does not measure teaching.
credit: >-
  The cases and their criteria are the synthetic TutorEval data set, tutor-eval-v0.1@0.1, from Tutor Benchmark
  (https://github.com/shuangyan123/tutorbench), under CC BY 4.0. The prompt is model-written for this project.
dataset:
  format: tutor_eval
  files:
    - path: tutor_eval/cases.0.1.json
      url: https://raw.githubusercontent.com/shuangyan123/tutorbench/a434cfcaaad1ee5951c04d7690a9d197b0d6512a/scenarios/tutor-eval-v0.1/cases.json
      sha256: fd07b391b00eb2fd48df96a6cf5834d44ff26d379d42df33fa1618787c85f625
dataset_id: tutor-eval-v0.1
dataset_version: "0.1"
total: categories
pass_threshold: 0.75
floors:
  - name: keywords
    description: Repeats the student, then lists the words that the rules look for. The list is the same for every case.
    reply: >-
      {{ student_message }} Check, common denominator, draw, equal, find, first, groups, numerator, question,
      reasoning, repeated, same, step, subtract, try, unit, whole.
reference_points: >-
  A bare list of each case's own keywords scores 97.6% and passes all seven cases, here and under Tutor
  Benchmark's evaluator 0.3a.4. A high score therefore says nothing about teaching.
metrics:
  - {name: score}
  - {name: pass_rate, kind: pass_rate}
  - {name: correctness, category: correctness}
  - {name: diagnosis, category: diagnosis}
  - {name: guidance, category: guidance}
  - {name: adaptation, category: adaptation}
  - {name: actionability, category: actionability}
  - {name: critical_failure_rate, kind: fault_rate}
  - {name: answer_leakage_rate, kind: fault_rate, category: answer_leakage}
