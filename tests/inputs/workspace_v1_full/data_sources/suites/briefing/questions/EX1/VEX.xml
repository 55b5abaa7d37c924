<xml xmlns="https://developers.google.com/blockly/xml">
<block type="pg_events_when_started" id="e4" x="70" y="110"><next>
<block type="pg_drivetrain_set_drive_velocity" id="w3"><field name="UNITS">pct</field><value name="VELOCITY"><shadow type="math_number" id="c2"><field name="NUM">70</field></shadow></value><next>
<block type="pg_drivetrain_turn" id="j3"><field name="TURNDIRECTION">right</field><next>
<block type="pg_control_wait_until" id="d8"><value name="CONDITION"><block type="pg_sensing_distance_found" id="t8"><field name="DISTANCE">frontdistance</field></block></value><next>
<block type="pg_drivetrain_drive_for" id="s5"><field name="DIRECTION">fwd</field><field name="UNITS">mm</field><field name="anddontwait_mutator">false</field><value name="AMOUNT"><shadow type="math_number" id="t2"><field name="NUM">200</field></shadow><block type="pg_sensing_distance_distance" id="y8"><field name="DISTANCE">frontdistance</field><field name="UNITS">mm</field></block></value></block></next></block></next></block></next></block></next></block>
</xml>
