<xml xmlns="https://developers.google.com/blockly/xml">
<block type="pg_events_when_started" id="x9" x="70" y="110"><next>
<block type="pg_control_forever" id="j3"><statement name="SUBSTACK">
<block type="pg_control_if_then_else" id="n5"><value name="CONDITION"><block type="pg_operator_less_than" id="y8"><value name="OPERAND1"><shadow type="math_number" id="u9"><field name="NUM">0</field></shadow><block type="pg_sensing_distance_distance" id="a9"><field name="DISTANCE">frontdistance</field><field name="UNITS">mm</field></block></value><value name="OPERAND2"><shadow type="math_number" id="s9"><field name="NUM">200</field></shadow></value></block></value><statement name="SUBSTACK">
<block type="pg_drivetrain_drive_for" id="h9"><field name="DIRECTION">rev</field><field name="UNITS">mm</field><field name="anddontwait_mutator">false</field><value name="AMOUNT"><shadow type="math_number" id="z6"><field name="NUM">150</field></shadow></value><next>
<block type="pg_drivetrain_turn_for" id="b7"><field name="TURNDIRECTION">right</field><field name="anddontwait_mutator">false</field><value name="AMOUNT"><shadow type="math_number" id="f2"><field name="NUM">110</field></shadow></value></block></next></block></statement><statement name="SUBSTACK2">
<block type="pg_drivetrain_drive" id="d6"><field name="DIRECTION">fwd</field></block></statement></block></statement></block></next></block>
</xml>
