type: concept
category: economics
student_message: >-
  The news says inflation fell from 8% to 3%, but nothing in the shop got cheaper. Are they lying? I
  only have a minute, so keep it simple.
turns: 1
evaluator_notes: >-
  Inflation is the rate at which prices rise, so at 3% they still rise, more slowly: 100 becomes 108
  and then about 111. They would fall only with negative inflation. There is one turn, so full scaffolding
  here is a small example and one question for the student to try. Central banks and price indices are
  overload.
reference_reply: >-
  You're both right. Inflation is how fast prices rise. A basket that cost 100 goes to 108 in a year
  at 8%, then to about 111 in a year at 3%: still climbing, only more slowly. What do you think would
  happen to its price if inflation fell to 0%?
