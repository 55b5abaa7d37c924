<xml xmlns="https://developers.google.com/blockly/xml">
<block type="pg_events_when_started" id="j4" x="70" y="110"><next>
<block type="pg_drivetrain_set_drive_velocity" id="k4"><field name="UNITS">pct</field><value name="VELOCITY"><shadow type="math_number" id="f9"><field name="NUM">60</field></shadow></value><next>
<block type="pg_control_forever" id="y8"><statement name="SUBSTACK">
<block type="pg_drivetrain_drive" id="h5"><field name="DIRECTION">fwd</field></block></statement></block></next></block></next></block>
<block type="pg_control_if_then" id="z4" x="520" y="110"><value name="CONDITION"><block type="pg_sensing_optical_color" id="e7"><field name="OPTICAL">downeye</field><field name="COLORS">blue</field></block></value><statement name="SUBSTACK">
<block type="pg_drivetrain_drive_for" id="h3"><field name="DIRECTION">rev</field><field name="UNITS">mm</field><field name="anddontwait_mutator">false</field><value name="AMOUNT"><shadow type="math_number" id="y6"><field name="NUM">200</field></shadow></value><next>
<block type="pg_drivetrain_turn_for" id="z7"><field name="TURNDIRECTION">right</field><field name="anddontwait_mutator">false</field><value name="AMOUNT"><shadow type="math_number" id="e3"><field name="NUM">150</field></shadow></value></block></next></block></statement></block>
</xml>
