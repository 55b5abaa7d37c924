<xml xmlns="https://developers.google.com/blockly/xml">
<block type="pg_events_when_started" id="s5" x="70" y="110"><next>
<block type="pg_control_forever" id="v9"><statement name="SUBSTACK">
<block type="pg_control_if_then_else" id="s9"><value name="CONDITION"><block type="pg_operator_greater_than" id="z9"><value name="OPERAND1"><shadow type="math_number" id="u4"><field name="NUM">0</field></shadow><block type="pg_sensing_distance_distance" id="w8"><field name="DISTANCE">frontdistance</field><field name="UNITS">mm</field></block></value><value name="OPERAND2"><shadow type="math_number" id="g2"><field name="NUM">2000</field></shadow></value></block></value><statement name="SUBSTACK">
<block type="pg_drivetrain_drive" id="f9"><field name="DIRECTION">fwd</field></block></statement><statement name="SUBSTACK2">
<block type="pg_drivetrain_turn" id="u5"><field name="TURNDIRECTION">right</field></block></statement></block></statement></block></next></block>
</xml>
