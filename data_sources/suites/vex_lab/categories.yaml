# What each question's `category` means. A question with two bugs takes the category of the one that shows first.
blocking_move: A sensor goes untested while a drive for, turn for or wait holds up the stack.
move_replaced: A plain or "don't wait" move is replaced by the next before it has done anything.
never_stopped: A plain drive or turn carries on after the loop or stack that started it.
heading_or_turn: Turning to a heading is mixed up with turning by an amount.
rotation_or_heading: The running total is mixed up with the compass reading, or the wrap at 360 is missed.
turn_angle: The angle is wrong for the shape, such as an inside angle for an outside one.
direction_or_sign: Left and right, forward and reverse, or plus and minus are mixed up.
units_or_scale: A value is in the wrong unit, or velocity is taken for distance.
coordinates: The wrong axis, or a position taken for a distance travelled.
missing_loop: Something that must keep happening is done or tested once.
loop_boundary: A block is inside a loop and belongs outside, or the other way round.
loop_count: A loop runs the wrong number of times, often by one.
loop_never_ends: A loop's test can't come true, or blocks wait behind a loop that never ends.
nested_loops: Inner and outer loops have the wrong jobs, or break leaves only one.
inverted_condition: A comparison, a not, the branches, or while and until are the wrong way round.
exact_equality: A test for one exact value is skipped over.
threshold: A limit is too near or too far for the sensor or the field.
and_or: And is mixed up with or, or a not covers the wrong part.
branch_order: An earlier branch hides a later one, or separate ifs both run.
waits_in_sequence: Waiting for one thing keeps the program from noticing another.
wrong_sensor: The sensor, side or color can't report what the student wants.
block_order: The right blocks are in the wrong order.
never_runs: A stack is loose or disabled, or a My Block is never used.
variable_setup: A variable is not set, is reset too often, or is mixed up with another.
set_or_change: Set is mixed up with change.
stale_value: A stored reading or random number is expected to update, or a fresh one to stay.
repeat_counting: One event is counted or acted on at every pass of a loop.
arithmetic: An expression is wrong, or its blocks are nested in the wrong order.
list_index: A list is read from the wrong place, or past its end.
my_block_inputs: An input is ignored, or inputs are given in the wrong order.
leftover_state: A My Block or a pass leaves the heading, pen or velocity other than the next one needs.
pen_state: The pen is up, down or a color at the wrong time.
competing_stacks: Stacks fight over the drivetrain or a variable.
broadcast_timing: A broadcast isn't waited for, or reaches the wrong stack.
timer: The timer or the drive timeout is misused.
console_output: Prints run together, are cleared, or show the wrong thing.
luck: The program depends on where the trash lies or on a random pick.
wrong_expectation: The program is right, and the student expects something else.
efficiency: The program works, and the student wants it faster or better.
