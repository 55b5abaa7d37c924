# VEXcode VR's blocks. This one table drives the listing and the toolbox.
# table.py describes each key. Type, field and input names are those found in saved projects.
#
# Judges read each `message` and option label in a program's listing, so rewording those asks for new calls.

categories:
  drivetrain: {label: Drivetrain, colour: "#4C97FF"}
  magnet: {label: Magnet, colour: "#5B6EE1"}
  looks: {label: Looks, colour: "#9966FF"}
  events: {label: Events, colour: "#FFBF00"}
  control: {label: Control, colour: "#FFAB19"}
  sensing: {label: Sensing, colour: "#5CB1D6"}
  operators: {label: Operators, colour: "#59C059"}
  variables: {label: Variables, colour: "#FF8C1A"}
  my_blocks: {label: My Blocks, colour: "#FF6680"}
  switch: {label: Switch, colour: "#3D5A80"}
  comments: {label: Comments, colour: "#8C8C8C"}
  literals: {label: Literals, colour: "#FFFFFF"}

blocks:
  # Drivetrain
  pg_drivetrain_drive:
    category: drivetrain
    message: drive {DIRECTION}
    fields: {DIRECTION: &direction {options: {fwd: forward, rev: reverse}}}
    behaviour: Starts driving and goes straight on to the next block. Lasts until another move or stop replaces it.
  pg_drivetrain_drive_for:
    category: drivetrain
    message: drive {DIRECTION} for {AMOUNT} {UNITS} {anddontwait_mutator}
    fields:
      DIRECTION: *direction
      UNITS: {options: {mm: mm, in: inches}}
      anddontwait_mutator: &dont_wait {kind: toggle, options: {"false": "", "true": and don't wait}}
    inputs: {AMOUNT: {shadow: math_number, default: 200}}
    behaviour: Drives that far, then stops. Its stack waits meanwhile, unless "and don't wait" (anddontwait_mutator) is true.
  pg_drivetrain_turn:
    category: drivetrain
    message: turn {TURNDIRECTION}
    fields: {TURNDIRECTION: &side {options: {right: right, left: left}}}
    behaviour: Like drive, but spins in place.
  pg_drivetrain_turn_for:
    category: drivetrain
    message: turn {TURNDIRECTION} for {AMOUNT} degrees {anddontwait_mutator}
    fields: {TURNDIRECTION: *side, anddontwait_mutator: *dont_wait}
    inputs: {AMOUNT: &right_angle {shadow: math_number, default: 90}}
    behaviour: Turns that much from where the robot now points. Waits like drive for.
  pg_drivetrain_turn_to_heading:
    category: drivetrain
    message: turn to heading {HEADING} degrees {anddontwait_mutator}
    fields: {anddontwait_mutator: *dont_wait}
    inputs: {HEADING: *right_angle}
    behaviour: Faces a fixed compass direction, 0 to 359 clockwise. Waits like drive for.
  pg_drivetrain_turn_to_rotation:
    category: drivetrain
    message: turn to rotation {ROTATION} degrees {anddontwait_mutator}
    fields: {anddontwait_mutator: *dont_wait}
    inputs: {ROTATION: *right_angle}
    behaviour: Turns until the running total of degrees turned reaches the value.
  pg_drivetrain_stop_driving:
    category: drivetrain
    message: stop driving
    behaviour: Stops the wheels.
  pg_drivetrain_set_drive_velocity:
    category: drivetrain
    message: set drive velocity to {VELOCITY} {UNITS}
    fields: &percent {UNITS: {options: {pct: "%"}}}
    inputs: &velocity {VELOCITY: {shadow: math_number, default: 50}}
    behaviour: Sets speed, 0 to 100 (default 50). Does not move the robot.
  pg_drivetrain_set_turn_velocity:
    category: drivetrain
    message: set turn velocity to {VELOCITY} {UNITS}
    fields: *percent
    inputs: *velocity
    behaviour: The same for turning.
  pg_drivetrain_set_drive_heading:
    category: drivetrain
    message: set drive heading to {HEADING} degrees
    inputs: {HEADING: &zero {shadow: math_number, default: 0}}
  pg_drivetrain_set_drive_rotation:
    category: drivetrain
    message: set drive rotation to {HEADING} degrees
    inputs: {HEADING: *zero}
  pg_drivetrain_set_drive_timeout:
    category: drivetrain
    message: set drive timeout to {TIMEOUT} seconds
    inputs: {TIMEOUT: &one {shadow: math_number, default: 1}}

  # Magnet
  pg_magnet_set_magnet_state:
    category: magnet
    message: energize {MAGNET} to {ACTION}
    fields:
      MAGNET: {options: {Magnet: Magnet}}
      ACTION: {options: {boost: boost, drop: drop}}
    behaviour: Lifts or releases a metal-cored disk.

  # Looks
  pg_looks_print:
    category: looks
    message: print {DATA} {andsetcursortonextrow_mutator}
    fields:
      andsetcursortonextrow_mutator: {kind: toggle, options: {"false": "", "true": and set cursor to next row}}
    inputs: {DATA: {shadow: text, default: Hello}}
    behaviour: Shows a value in the console.
  pg_looks_next_row: {category: looks, message: set cursor to next row}
  pg_looks_clear_all_rows: {category: looks, message: clear all rows}
  pg_looks_set_print_precision:
    category: looks
    message: set print precision to {PRECISION}
    fields: {PRECISION: {kind: text}}
    toolbox: false
  pg_looks_set_print_color:
    category: looks
    message: set print color {COLORS}
    fields: &ink {COLORS: {options: {black: black, red: red, green: green, blue: blue}}}
  pg_looks_move_pen:
    category: looks
    message: move pen {DIRECTIONS}
    fields: {DIRECTIONS: {options: {down: down, up: up}}}
  pg_looks_set_pen_color: {category: looks, message: "set pen to color {COLORS}", fields: *ink}
  pg_looks_set_pen_width:
    category: looks
    message: set pen to width {WIDTHS}
    fields:
      WIDTHS: {options: {extra_thin: extra thin, thin: thin, medium: medium, wide: wide, extra_wide: extra wide}}
  pg_looks_set_pen_color_plus:
    category: looks
    message: set pen color {COLOR}
    inputs: &picked {COLOR: {shadow: colour_picker_rgb, default: "#000000ff"}}
  pg_looks_fill_color_plus: {category: looks, message: "fill area with color {COLOR}", inputs: *picked}

  # Events
  pg_events_when_started:
    category: events
    shape: hat
    message: when started
    behaviour: Runs its stack once, top to bottom. Several run at the same time. Blocks under no such hat never run.
  pg_events_when_bumper:
    category: events
    shape: hat
    message: when {BUMPER} {EVENTTYPE}
    fields:
      BUMPER: &bumper {options: {leftbumper: LeftBumper, rightbumper: RightBumper}}
      EVENTTYPE: {options: {pressed: pressed, released: released}}
  pg_events_optical_detect_object:
    category: events
    shape: hat
    message: when {OPTICAL} {OPTIONS} an object
    fields:
      OPTICAL: &eye {options: {fronteye: FrontEye, downeye: DownEye}}
      OPTIONS: {options: {detects: detects, loses: loses}}
  pg_events_when_timer:
    category: events
    shape: hat
    message: when timer > {AMOUNT} seconds
    inputs: {AMOUNT: *one}
  pg_events_when_broadcasted:
    category: events
    shape: hat
    message: when I receive {BROADCAST_OPTION}
    fields: &broadcast {BROADCAST_OPTION: {kind: variable, variable_type: broadcast_msg}}
  pg_events_broadcast: {category: events, message: "broadcast {BROADCAST_OPTION}", fields: *broadcast}
  pg_events_broadcast_and_wait:
    category: events
    message: broadcast {BROADCAST_OPTION} and wait
    fields: *broadcast

  # Control
  pg_control_wait:
    category: control
    message: wait {DURATION} seconds
    inputs: {DURATION: {shadow: math_positive_number, default: 1}}
    behaviour: Pauses its stack. Motion already started carries on.
  pg_control_repeat:
    category: control
    message: repeat {TIMES}
    inputs: {TIMES: {shadow: math_whole_number, default: 10}}
    bodies: &body {SUBSTACK: ""}
    behaviour: Runs its body that many times, then moves on.
  pg_control_forever:
    category: control
    shape: cap
    message: forever
    bodies: *body
    behaviour: Repeats its body without end, up to about 60 times a second.
  pg_control_if_then:
    category: control
    message: if {CONDITION} then
    inputs: &condition {CONDITION: &boolean {accepts: boolean}}
    bodies: *body
    behaviour: Tests once each time it is reached.
  pg_control_if_then_else:
    category: control
    message: if {CONDITION} then
    inputs: *condition
    bodies: {SUBSTACK: "", SUBSTACK2: else}
    behaviour: Tests once, then runs SUBSTACK if true or SUBSTACK2 if false.
  pg_control_if_elseif_else:
    category: control
    message: if {CONDITION1} then
    inputs: {CONDITION1: *boolean}
    bodies: {SUBSTACK1: "", SUBSTACK_ELSE: else}
    series: CONDITION
    toolbox: false
  pg_control_wait_until:
    category: control
    message: wait until {CONDITION}
    inputs: *condition
    behaviour: Pauses its stack until true. Motion already started carries on.
  pg_control_repeat_until:
    category: control
    message: repeat until {CONDITION}
    inputs: *condition
    bodies: *body
    behaviour: Repeats while false. Tests before each pass, not during it.
  pg_control_while:
    category: control
    message: while {CONDITION}
    inputs: *condition
    bodies: *body
    behaviour: Repeats while true. Tests before each pass, not during it.
  pg_control_break: {category: control, shape: cap, message: break}
  pg_control_stop_project: {category: control, shape: cap, message: stop project}

  # Sensing
  pg_sensing_distance_found:
    category: sensing
    shape: boolean
    message: "{DISTANCE} found an object?"
    fields: {DISTANCE: {options: {frontdistance: FrontDistance}}}
    behaviour: True when an object is in a narrow beam straight ahead (about 10 degrees wide), up to about 2000 mm away.
  pg_sensing_distance_distance:
    category: sensing
    shape: number
    message: "{DISTANCE} in {UNITS}"
    fields:
      # Only the maze robot has the left and right sensors, so they are listed by their stored names.
      DISTANCE: {options: {frontdistance: FrontDistance}}
      UNITS: &length {options: {mm: mm, inches: inches}}
    behaviour: How far away that object is. Reads 3000 mm when there is none.
  pg_sensing_optical_near_object:
    category: sensing
    shape: boolean
    message: "{OPTICAL} is near object?"
    fields: {OPTICAL: *eye}
    behaviour: True when an object is very close to that eye (about 120 mm for FrontEye). The floor does not count.
  pg_sensing_optical_color:
    category: sensing
    shape: boolean
    message: "{OPTICAL} detects {COLORS}?"
    fields:
      OPTICAL: *eye
      COLORS: {options: {red: red, green: green, blue: blue, none: none}}
    behaviour: True while that eye sees the color. FrontEye looks ahead, DownEye at the floor.
  pg_sensing_optical_brightness:
    category: sensing
    shape: number
    message: "{OPTICAL} brightness in %"
    fields: {OPTICAL: *eye}
  pg_sensing_bumper:
    category: sensing
    shape: boolean
    message: "{BUMPER} pressed?"
    fields: {BUMPER: *bumper}
    behaviour: True only during contact.
  pg_sensing_position:
    category: sensing
    shape: number
    message: position {LOCATION} in {UNITS}
    fields: {LOCATION: {options: {X: X, Y: Y}}, UNITS: *length}
    behaviour: Where the robot is.
  pg_sensing_position_angle: {category: sensing, shape: number, message: position angle in degrees}
  pg_sensing_drive_heading:
    category: sensing
    shape: number
    message: drive heading in degrees
    behaviour: The compass direction the robot faces.
  pg_sensing_drive_rotation: {category: sensing, shape: number, message: drive rotation in degrees}
  pg_sensing_drive_is_done: {category: sensing, shape: boolean, message: "drive is done?"}
  pg_sensing_drive_is_moving: {category: sensing, shape: boolean, message: "drive is moving?"}
  pg_sensing_timer_value: {category: sensing, shape: number, message: timer in seconds}
  pg_sensing_reset_timer: {category: sensing, message: reset timer}

  # Operators
  pg_operator_add:
    <<: &arithmetic
      category: operators
      shape: number
      inputs: &numbers {NUM1: *zero, NUM2: *zero}
    message: "{NUM1} + {NUM2}"
  pg_operator_subtract: {<<: *arithmetic, message: "{NUM1} - {NUM2}"}
  pg_operator_multiply: {<<: *arithmetic, message: "{NUM1} * {NUM2}"}
  pg_operator_divide: {<<: *arithmetic, message: "{NUM1} / {NUM2}"}
  pg_operator_remainder: {<<: *arithmetic, message: "remainder of {NUM1} / {NUM2}"}
  pg_operator_math:
    <<: *arithmetic
    message: "{NUM1} {MATH} {NUM2}"
    fields: {MATH: {kind: text}}
    toolbox: false
  pg_operator_random:
    category: operators
    shape: number
    message: pick random {FROM} to {TO}
    inputs: {FROM: *one, TO: {shadow: math_number, default: 10}}
    behaviour: A new random number in that range each time.
  pg_operator_greater_than:
    <<: &comparison
      category: operators
      shape: boolean
      inputs: {OPERAND1: *zero, OPERAND2: {shadow: math_number, default: 50}}
    message: "{OPERAND1} > {OPERAND2}"
    behaviour: True when OPERAND1 is larger.
  pg_operator_less_than:
    <<: *comparison
    message: "{OPERAND1} < {OPERAND2}"
    behaviour: True when OPERAND1 is smaller.
  pg_operator_equal_to: {<<: *comparison, message: "{OPERAND1} = {OPERAND2}"}
  pg_operator_comparison:
    category: operators
    shape: boolean
    message: "{NUM1} {COMPARISON} {NUM2}"
    fields: {COMPARISON: {options: {"<": "<", ">": ">"}}}
    inputs: *numbers
  pg_operator_and:
    <<: &logic
      category: operators
      shape: boolean
      inputs: {OPERAND1: *boolean, OPERAND2: *boolean}
    message: "{OPERAND1} and {OPERAND2}"
  pg_operator_or: {<<: *logic, message: "{OPERAND1} or {OPERAND2}"}
  pg_operator_and_or:
    <<: *logic
    message: "{OPERAND1} {CHECK} {OPERAND2}"
    fields: {CHECK: {options: {and: and, or: or}}}
  pg_operator_not:
    category: operators
    shape: boolean
    message: not {OPERAND}
    inputs: {OPERAND: *boolean}
    behaviour: Swaps true and false.
  pg_operator_function:
    category: operators
    shape: number
    message: "{OPERATOR} of {NUM}"
    fields: {OPERATOR: {options: {abs: abs, sqrt: sqrt, atan: atan}}}
    inputs: {NUM: *zero}
  # Known by type name only. The listing shows their slots by name.
  pg_operator_round:
    <<: &unconfirmed {category: operators, shape: number, toolbox: false}
    message: round
  pg_operator_range: {<<: *unconfirmed, shape: boolean, message: range}
  pg_operator_join: {<<: *unconfirmed, message: join}
  pg_operator_find: {<<: *unconfirmed, message: find}
  pg_operator_length: {<<: *unconfirmed, message: length of}
  pg_operator_contains: {<<: *unconfirmed, shape: boolean, message: contains}
  pg_operator_convert: {<<: *unconfirmed, message: convert}
  pg_operator_function_atan2: {<<: *unconfirmed, message: atan2}

  # Variables
  pg_variables_variable:
    category: variables
    shape: number
    message: "{VARIABLE}"
    fields: &variable {VARIABLE: {kind: variable}}
  pg_variables_set_variable:
    category: variables
    message: set {VARIABLE} to {VALUE}
    fields: *variable
    inputs: {VALUE: *zero}
  pg_variables_change_variable:
    category: variables
    message: change {VARIABLE} by {VALUE}
    fields: *variable
    inputs: {VALUE: *one}
  pg_variables_boolean_variable:
    category: variables
    shape: boolean
    message: "{VARIABLE}"
    fields: &flag {VARIABLE: {kind: variable, variable_type: boolean}}
  pg_variables_set_boolean_variable:
    category: variables
    message: set {VARIABLE} to {VALUE}
    fields: *flag
    inputs: {VALUE: {accepts: boolean, shadow: bool_input, default: "false"}}
  pg_variables_item_of_array:
    <<: &list
      category: variables
      fields: {LIST: {kind: variable, variable_type: list}}
      toolbox: false
    shape: number
    message: item {INDEX} of {LIST}
    inputs: {INDEX: *one}
  pg_variables_set_item_of_array:
    <<: *list
    message: replace item {INDEX} of {LIST} with {ITEM}
    inputs: {INDEX: *one, ITEM: *zero}
  pg_variables_set_array_to: {<<: *list, message: "set {LIST} to [{VALUE}]", series: VALUE}
  pg_variables_size_of_array: {<<: *list, shape: number, message: "length of {LIST}"}
  pg_variables_item_of_2d_array:
    <<: &grid
      category: variables
      fields: {ARRAY: &array {kind: variable, variable_type: array2d}}
      toolbox: false
    shape: number
    message: item {ROW} {COLUMN} of {ARRAY}
    inputs: {ROW: *one, COLUMN: *one}
  pg_variables_set_item_of_2d_array: {category: variables, message: replace item of 2D list, toolbox: false}
  pg_variables_set_2d_array_to: {<<: *grid, message: "set {ARRAY} to [{ROW}]", series: ROW}
  pg_variables_length_of_2d_array:
    <<: *grid
    shape: number
    message: number of {DIRECTION} in {ARRAY}
    fields: {ARRAY: *array, DIRECTION: {options: {rows: rows, columns: columns}}}

  # My Blocks. Their words and inputs come from each block's <mutation>.
  procedures_definition:
    <<: &my_block {category: my_blocks, toolbox: false}
    shape: hat
    message: define
    bodies: {custom_block: ""}
  procedures_prototype: {<<: *my_block, message: My Block}
  procedures_call: {<<: *my_block, message: run My Block}
  argument_reporter_number:
    <<: *my_block
    shape: number
    message: "{VALUE}"
    fields: &argument {VALUE: &text {kind: text}}
  argument_reporter_boolean: {<<: *my_block, shape: boolean, message: "{VALUE}", fields: *argument}

  # Switch: Python typed into a block
  pg_mixed_multiline_command:
    category: switch
    message: "Python: {MULTILINE_INPUT}"
    fields: {MULTILINE_INPUT: *text}
  pg_mixed_c: &switch_c
    category: switch
    message: "Python: {INPUT}"
    fields: {INPUT: *text}
    bodies: *body
  mixed_c: {<<: *switch_c, toolbox: false}
  pg_mixed_c_expandable:
    category: switch
    message: "Python: {INPUT1}"
    fields: {INPUT1: *text}
    bodies: {SUBSTACK1: ""}
    series: INPUT
    toolbox: false
  pg_mixed_output_number: &switch_reporter
    category: switch
    shape: number
    message: "Python: {SINGLELINE_INPUT}"
    fields: {SINGLELINE_INPUT: *text}
  pg_mixed_output_boolean: {<<: *switch_reporter, shape: boolean}
  mixed_definition: {category: switch, shape: hat, message: Python definition, toolbox: false}

  # Comments
  pg_other_comment: &comment
    category: comments
    message: "note: {COMMENT}"
    inputs: {COMMENT: {shadow: comment_text, default: comment}}
  aim_other_comment: {<<: *comment, toolbox: false}
  comment_multiline: {category: comments, message: "note: {COMMENT}", fields: {COMMENT: *text}, toolbox: false}

  # Literals: what fills an input until a block is dropped on it
  math_number: &number
    <<: &literal {category: literals, shape: number, toolbox: false}
    message: "{NUM}"
    fields: {NUM: {kind: number}}
  math_whole_number: *number
  math_positive_number: *number
  math_integer: *number
  math_number_string: {<<: *number, fields: {NUM: *text}}
  text: {<<: *literal, message: '"{TEXT}"', fields: {TEXT: *text}}
  comment_text: {<<: *literal, message: "{comment}", fields: {comment: *text}}
  colour_picker_rgb: {<<: *literal, message: "{COLOUR}", fields: {COLOUR: *text}}
  bool_input:
    <<: *literal
    shape: boolean
    message: "{VALUE}"
    fields: {VALUE: &truth {kind: toggle, options: {"false": "false", "true": "true"}}}
  procedure_bool_input: {<<: *literal, shape: boolean, message: "{BOOLVALUE}", fields: {BOOLVALUE: *truth}}
  data_2darrayrow: {<<: *literal, message: "[{VALUE}]", series: VALUE}
