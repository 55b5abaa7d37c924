<xml xmlns="https://developers.google.com/blockly/xml">
<block type="pg_events_when_started" id="g7" x="70" y="110"><next>
<block type="pg_drivetrain_set_drive_velocity" id="a4"><field name="UNITS">pct</field><value name="VELOCITY"><shadow type="math_number" id="u7"><field name="NUM">70</field></shadow></value><next>
<block type="pg_control_forever" id="b3"><statement name="SUBSTACK">
<block type="pg_control_if_then_else" id="f2"><value name="CONDITION"><block type="pg_sensing_optical_color" id="h7"><field name="OPTICAL">downeye</field><field name="COLORS">blue</field></block></value><statement name="SUBSTACK">
<block type="procedures_call" id="a6"><mutation xmlns="http://www.w3.org/1999/xhtml" proccode="bounce" proceduredefid="p1" argumentids="[]" warp="false"></mutation></block></statement><statement name="SUBSTACK2">
<block type="pg_drivetrain_drive" id="b8"><field name="DIRECTION">fwd</field></block></statement></block></statement></block></next></block></next></block>
<block type="procedures_definition" id="e7" x="520" y="110"><statement name="custom_block"><shadow type="procedures_prototype" id="p1"><mutation xmlns="http://www.w3.org/1999/xhtml" proccode="bounce" proceduredefid="p1" argumentids="[]" argumentnames="[]" argumentdefaults="[]" argumenttypes="[]" warp="false"></mutation></shadow></statement><next>
<block type="pg_drivetrain_drive_for" id="n8"><field name="DIRECTION">rev</field><field name="UNITS">mm</field><field name="anddontwait_mutator">false</field><value name="AMOUNT"><shadow type="math_number" id="z4"><field name="NUM">200</field></shadow></value><next>
<block type="pg_drivetrain_turn_for" id="d7"><field name="TURNDIRECTION">right</field><field name="anddontwait_mutator">false</field><value name="AMOUNT"><shadow type="math_number" id="m8"><field name="NUM">90</field></shadow><block type="pg_operator_random" id="s9"><value name="FROM"><shadow type="math_number" id="n5"><field name="NUM">100</field></shadow></value><value name="TO"><shadow type="math_number" id="j9"><field name="NUM">170</field></shadow></value></block></value></block></next></block></next></block>
</xml>
