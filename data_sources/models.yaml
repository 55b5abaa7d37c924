# Who tutors and who judges. As it stands this is a sample that needs no key, server or download.
suites: [coral_reef]
trials: 1

tutors:
  # Three controls, which show whether a judge can tell good tutoring from poor.
  - {name: reference, model: control/reference, suites: [coral_reef]}
  - {name: gives-answer, model: control/gives_answer, suites: [coral_reef]}
  - {name: generic, model: control/generic, suites: [coral_reef]}
  # Saved replies of a large model under each of the suite's two prompts, and of a tiny one.
  - {name: large-model, model: recorded/large-model, suites: [coral_reef]}
  - {name: large-model-short, model: recorded/large-model-short, suites: [coral_reef]}
  - {name: smollm2-135m, model: recorded/smollm2-135m, suites: [coral_reef]}
  # - name: gemma
  #   model: ollama/gemma3:4b
  #   params: {max_tokens: 512}

judges:
  # Model-labelled verdicts on the tutors above, stored in ratings/sample. It cannot score new replies.
  - {name: sample, model: external, suites: [coral_reef]}
  # - name: sonnet
  #   model: anthropic/claude-sonnet-4-6

# Dollars for a million tokens, where no price is published. Remove this line if your Ollama models are billed.
prices:
  "ollama/*": {input: 0, output: 0}

# automation:
#   reconcile: true
#   daily_cost_cap_usd: 5
