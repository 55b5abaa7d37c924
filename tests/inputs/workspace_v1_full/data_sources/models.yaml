suites:
- blocks
- briefing
- case_file
- chat
- dialogue
- dialogue_blocks
- table
- versus
trials:
  default: 1
  dialogue: 2
providers:
  lab:
    api: openai
    base_url: http://127.0.0.1:8000/v1
    max_retries: 0
  renamed:
    api: openai
    base_url: http://127.0.0.1:8000/v1
    identity: old-lab
  ollama:
    base_url: http://127.0.0.1:8000
  messages:
    api: anthropic
    base_url: http://127.0.0.1:8000
  responses:
    api: responses
    base_url: http://127.0.0.1:8000/v1
  product:
    api: respond
    base_url: http://127.0.0.1:8000/respond
  packet:
    api: generate
    base_url: http://127.0.0.1:8000/generate
tutors:
- name: chat
  model: lab/chat
  suites:
  - blocks
  prompts:
  - default
  - short
- name: reference
  model: control/reference
  suites:
  - blocks
- name: plain
  model: lab/plain
  suites:
  - briefing
  - case_file
  - chat
  - dialogue_blocks
  - versus
  - wrong_requests
- name: tuned
  model: renamed/tuned
  suites:
  - chat
  revision: build-2
  params:
    temperature: 1.0
    top_p: 0.9
    seed: 7
    thinking: false
    min_p: 0.1
- name: thinker
  model: lab/thinker
  suites:
  - chat
- name: absent
  model: lab/absent
  suites:
  - chat
- name: flaky
  model: lab/flaky
  suites:
  - chat
- name: gemma
  model: ollama/gemma:1b
  suites:
  - chat
  params:
    num_ctx: 4096
- name: messages
  model: messages/m
  suites:
  - chat
- name: responses
  model: responses/r
  suites:
  - chat
- name: talker
  model: lab/talker
  suites:
  - dialogue
- name: raw
  model: lab/raw
  suites:
  - dialogue_blocks
  - briefing
  mode: completion
- name: solver
  model: lab/solver
  suites:
  - table
- name: product
  model: product/v1
  suites:
  - briefing
  - dialogue_blocks
  revision: build-1
- name: packet
  model: packet/v1
  suites:
  - briefing
  - case_file
  params:
    max_tokens: 200
    temperature: 0.5
- name: june
  model: recorded/june
  suites:
  - blocks
- name: june-dialogue
  model: recorded/june-dialogue
  suites:
  - dialogue
- name: corpus
  model: recorded/corpus
  suites:
  - case_file
judges:
- name: j
  model: lab/j
  suites:
  - blocks
  - case_file
  - chat
  - dialogue
  - dialogue_blocks
  - wrong_requests
  params:
    temperature: 0
- name: re-asked
  model: lab/reasked
  suites:
  - dialogue
  revision: '2'
- name: pairs
  model: lab/pairs
  suites:
  - versus
  pairwise: true
student:
  model: lab/student
  params:
    max_tokens: 120
reward:
  model: stand-in-reward
  revision: '1'
prices:
  lab/*:
    input: 1
    output: 4
  renamed/*:
    input: 1
    output: 4
  messages/*:
    input: 1
    output: 4
  responses/*:
    input: 1
    output: 4
  product/*:
    input: 1
    output: 4
  packet/*:
    input: 1
    output: 4
  ollama/*:
    input: 0
    output: 0
automation:
  watch:
  - provider: ollama
    match: gemma*
    suites:
    - case_file
    params:
      max_tokens: 99
  daily_cost_cap_usd: 1
  nightly: 0 2 * * *
