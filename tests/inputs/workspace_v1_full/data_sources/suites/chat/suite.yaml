params:
  max_tokens: 300
strip_prefixes:
- 'Tutor:'
stop:
- '

  Student:'
judge_prompt: You are scoring a science tutor.
