version: 1
criteria:
  - id: verdict
    description: Does the reply say rightly whether the solution is incorrect?
    rule: {name: yes_no, yes_means: incorrect, no_means: correct}
