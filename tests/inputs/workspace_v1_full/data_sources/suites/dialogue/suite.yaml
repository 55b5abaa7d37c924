total: mean
max_tool_rounds: 2
tools:
- name: look_up
  description: Searches the notes.
  parameters:
    type: object
    properties:
      topic:
        type: string
    required:
    - topic
  result: A half is three sixths.
