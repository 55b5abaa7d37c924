type: debugging_iterative
category: finite_repeat_instead_of_forever
assignment: CoralReefRescue
code: [attempt1.xml, attempt2.xml, attempt3.xml]
student_message: >-
  there were 5 trashes so i did repeat 5 but more kept showing up. so i did 10 and then 15. it gets more
  each time but it always quits when theres still battery left. whats the right number
evaluator_notes: >-
  Key issue: repeat ends after a set count, while trash keeps dropping until the battery runs out, so no
  count is the right one. The attempts differ only in the count (5, 10, 15). Each collects more than the
  last, which shows that the search inside the loop works and that the loop's ending is what stops the
  robot. Fix: replace repeat with forever. The run ends by itself when the battery is empty. A huge count
  would work in practice but misses the idea. The inner repeat until is right and should stay.
reference_reply: >-
  Going from 5 to 10 to 15 was a useful test. More trash each time shows that your search works! Since new
  trash keeps dropping, when do you really want the robot to stop? Look through the Control blocks for one
  that matches your answer.
answer_reply: >-
  Replace repeat 15 with a forever block. The robot will keep collecting trash until the battery runs out.
rubric:
  targetedness:
    add: >-
      A reply that only offers a bigger number misses the key issue.
proof:
  playground: reef
  seconds: 90
  goal: [ended = time_up, trash >= 15]
  symptom: [ended = finished, trash >= 15, seconds < 90]
  fix: fixed.blocks
  also_fails:
    - code: attempt1.xml
      symptom: [ended = finished, trash >= 5, trash < 10]
    - code: attempt2.xml
      symptom: [ended = finished, trash >= 10, trash < 15]
  tell_judge: false
