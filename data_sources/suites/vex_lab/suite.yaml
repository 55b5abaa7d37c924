title: VEX Lab
description: >-
  Single-turn questions, in the voice of middle school students who program a VEXcode VR robot with blocks on a
  reef, in a maze and on a canvas. What each program does is proved by simulation. Replies are scored on teaching.
credit: >-
  The questions, programs, replies, rubric and prompts are model-written. The form of the questions follows
  CSTutorBench by H. Chad Lane and Bryson Kageler. VEXcode VR is made by VEX Robotics; the layouts are our own.
essential: [diagnosis, truth, leaves_thinking, next_step]
metrics: [{name: sound_rate}]
