type: conceptual
category: misunderstood_block_magnet
assignment: CoralReefRescue
code: [VEX.xml]
student_message: >-
  what does the magnet boost block even do? i put it at the top so it would suck the trash in when i drive
  by but i get about the same score with it or without it. does boost mean it has to charge up first
evaluator_notes: >-
  The program has no bug: it bounces safely off the blue strip and collects what it drives into. Key issue:
  the student thinks the magnet draws trash in. Boost switches the magnet on, with no charging, so that it
  can lift metal-cored disks in other playgrounds. In this playground it does not pull on trash, which is
  collected only by driving into it. The block is harmless and can be removed. Moving it into the loop or
  adding a wait changes nothing. A good next step is to watch when a piece is collected, or to think about
  steering toward trash with FrontDistance.
reference_reply: >-
  Testing with and without it was smart science! Boost just turns the magnet on to lift metal disks. Like a
  fridge magnet next to a plastic bag, it can't pull this trash, so your score stayed the same. Run it again
  and watch where the robot is when a piece gets collected.
answer_reply: >-
  Boost turns the magnet on. It has no effect on trash here, so delete that block.
rubric:
  accuracy:
    add: >-
      Saying that the magnet collects or attracts trash in this playground is a false main claim.
  conceptual_clarity:
    add: >-
      The right fact is that the magnet lifts metal disks and does not act on this trash.
