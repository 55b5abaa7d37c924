<xml xmlns="https://developers.google.com/blockly/xml">
<block type="pg_events_when_started" id="h4" x="70" y="110"><next>
<block type="pg_drivetrain_set_drive_velocity" id="n8"><field name="UNITS">pct</field><value name="VELOCITY"><shadow type="math_number" id="q2"><field name="NUM">100</field></shadow></value><next>
<block type="pg_control_forever" id="e2"><statement name="SUBSTACK">
<block type="pg_control_if_then_else" id="g3"><value name="CONDITION"><block type="pg_sensing_optical_color" id="b5"><field name="OPTICAL">downeye</field><field name="COLORS">blue</field></block></value><statement name="SUBSTACK">
<block type="pg_drivetrain_drive_for" id="c7"><field name="DIRECTION">rev</field><field name="UNITS">mm</field><field name="anddontwait_mutator">false</field><value name="AMOUNT"><shadow type="math_number" id="e5"><field name="NUM">200</field></shadow></value><next>
<block type="pg_drivetrain_turn_for" id="h9"><field name="TURNDIRECTION">left</field><field name="anddontwait_mutator">false</field><value name="AMOUNT"><shadow type="math_number" id="u3"><field name="NUM">140</field></shadow></value></block></next></block></statement><statement name="SUBSTACK2">
<block type="pg_drivetrain_drive_for" id="g7"><field name="DIRECTION">fwd</field><field name="UNITS">mm</field><field name="anddontwait_mutator">false</field><value name="AMOUNT"><shadow type="math_number" id="q8"><field name="NUM">2</field></shadow></value></block></statement></block></statement></block></next></block></next></block>
</xml>
