# Model-written.
type: debugging
category: variable_setup
tags: {difficulty: hard}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  6 stations, but it does 7 and the last one is on the blue. Classic off by one, I've seen this before, it's
  because n starts at 0. I could start at 1 or change the <, I just want to know which is the proper way that
  real programmers do it. The radar part is fine so ignore that.
evaluator_notes: >-
  Key issue: radar uses the same n as the main loop, and leaves it at 4. The main loop adds 1, so n is 5 at
  every test, and the while would never end. It is the break on blue that ends it, at the seventh stop, Y =
  1020, which only looks like being off by one. Starting at 0 with < is right for six; starting at 1 still
  gives seven. Testing n < 5 would give one station. Fix: give radar its own counter, or a plain repeat.
  Naming either gives the fix; saying that radar overwrites n spells out the cause.
reference_reply: >-
  Knowing about off-by-one bugs will serve you well, but starting at 0 with < is already a proper way to count
  six, and starting at 1 would still give you seven here. Check the counter itself. Next to where you print Y,
  print n on its own row. Write down the values you expect at each station, then run it. If they differ,
  follow every block that runs in one pass to see where yours and the robot's part ways.
answer_reply: >-
  It isn't off by one. Radar reuses n, so n is always 5 and only the blue stops the loop. Use a different
  variable in radar, or repeat slices times.
proof:
  playground: reef
  goal: [ended = finished, y = 760, x = 0, rows = 7, turned >= 2100]
  symptom: [ended = finished, rows = 8, y = 1020]
  seeds: 4
  fix: fixed.blocks
  also_fails:
    - code: guess.blocks
      symptom: [ended = finished, rows = 8, y = 1020]
