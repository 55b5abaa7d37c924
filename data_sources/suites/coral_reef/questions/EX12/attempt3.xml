<xml xmlns="https://developers.google.com/blockly/xml">
<block type="pg_events_when_started" id="t3" x="70" y="110"><next>
<block type="pg_control_repeat" id="j6"><value name="TIMES"><shadow type="math_whole_number" id="z2"><field name="NUM">15</field></shadow></value><statement name="SUBSTACK">
<block type="pg_control_repeat_until" id="u9"><value name="CONDITION"><block type="pg_sensing_distance_found" id="z4"><field name="DISTANCE">frontdistance</field></block></value><statement name="SUBSTACK">
<block type="pg_drivetrain_turn" id="n3"><field name="TURNDIRECTION">left</field></block></statement><next>
<block type="pg_drivetrain_drive_for" id="e6"><field name="DIRECTION">fwd</field><field name="UNITS">mm</field><field name="anddontwait_mutator">false</field><value name="AMOUNT"><shadow type="math_number" id="q3"><field name="NUM">200</field></shadow><block type="pg_sensing_distance_distance" id="a4"><field name="DISTANCE">frontdistance</field><field name="UNITS">mm</field></block></value></block></next></block></statement></block></next></block>
</xml>
