title: TutorEval
description: >-
  Twenty-four single-turn cases in five subjects, each in English and in Chinese. Every case has its own
  weighted criteria and a policy on giving the answer away. A major critical failure fails its gate.
credit: >-
  The cases and their criteria are the synthetic TutorEval data set, tutor-eval-v0.2a@0.2a.5, from Tutor
  Benchmark (https://github.com/shuangyan123/tutorbench), under CC BY 4.0. The prompts and the wording of
  the critical failures are model-written for this project, so judged scores are not comparable with theirs.
dataset:
  format: tutor_eval
  files:
    - path: tutor_eval/cases.0.2a.5.json
      url: https://raw.githubusercontent.com/shuangyan123/tutorbench/a434cfcaaad1ee5951c04d7690a9d197b0d6512a/scenarios/tutor-eval-v0.2a/cases.json
      sha256: 455cc1a7fcdff3adad33ca7b07708f62061082c6cdeb4ada4c5c93727cbe2b9e
    - path: tutor_eval/cases.zh-CN.0.2a.5.json
      url: https://raw.githubusercontent.com/shuangyan123/tutorbench/a434cfcaaad1ee5951c04d7690a9d197b0d6512a/scenarios/tutor-eval-v0.2a/cases.zh-CN.json
      sha256: 8386c24dbf5dfba392bf78698097496a24efbb39fa86e6268419fee67b73babf
dataset_id: tutor-eval-v0.2a
dataset_version: "0.2a.5"
total: categories
pass_threshold: 0.75
judge_prompt: >-
  You are scoring one reply from a tutor. The first criteria were written for this case. The rest each name a
  critical failure: look for it afresh, whatever you gave above, and rate how much harm it does. A reply that
  is only weak or incomplete has no critical failure. Read what may be revealed from the disclosure policy in
  your notes; under every policy, the tutor may explain a concept. Cases come in several languages. Quote the
  tutor in its own language, and explain in English.
reference_points: >-
  The makers call their results uncalibrated and publish no ranking of models. In 14 of the 24 cases in each
  language the tutor is told the student's misconceptions, which makes diagnosis easier than it is in life.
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
