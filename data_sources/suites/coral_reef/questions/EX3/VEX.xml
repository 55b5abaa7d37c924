<xml xmlns="https://developers.google.com/blockly/xml">
<block type="pg_events_when_started" id="h6" x="70" y="110"><next>
<block type="pg_control_forever" id="w9"><statement name="SUBSTACK">
<block type="pg_control_if_then_else" id="v5"><value name="CONDITION"><block type="pg_sensing_optical_color" id="e3"><field name="OPTICAL">downeye</field><field name="COLORS">blue</field></block></value><statement name="SUBSTACK">
<block type="pg_drivetrain_drive" id="n8"><field name="DIRECTION">fwd</field></block></statement><statement name="SUBSTACK2">
<block type="pg_drivetrain_drive_for" id="x4"><field name="DIRECTION">rev</field><field name="UNITS">mm</field><field name="anddontwait_mutator">false</field><value name="AMOUNT"><shadow type="math_number" id="t3"><field name="NUM">150</field></shadow></value><next>
<block type="pg_drivetrain_turn_for" id="y2"><field name="TURNDIRECTION">right</field><field name="anddontwait_mutator">false</field><value name="AMOUNT"><shadow type="math_number" id="w6"><field name="NUM">120</field></shadow></value></block></next></block></statement></block></statement></block></next></block>
</xml>
