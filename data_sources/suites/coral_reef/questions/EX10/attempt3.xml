<xml xmlns="https://developers.google.com/blockly/xml">
<block type="pg_events_when_started" id="w4" x="70" y="110"><next>
<block type="pg_control_forever" id="b2"><statement name="SUBSTACK">
<block type="pg_control_repeat_until" id="r7"><value name="CONDITION"><block type="pg_sensing_optical_color" id="t5"><field name="OPTICAL">downeye</field><field name="COLORS">blue</field></block></value><statement name="SUBSTACK">
<block type="pg_drivetrain_drive_for" id="w5"><field name="DIRECTION">fwd</field><field name="UNITS">mm</field><field name="anddontwait_mutator">false</field><value name="AMOUNT"><shadow type="math_number" id="a5"><field name="NUM">300</field></shadow></value></block></statement><next>
<block type="pg_drivetrain_drive_for" id="g6"><field name="DIRECTION">rev</field><field name="UNITS">mm</field><field name="anddontwait_mutator">false</field><value name="AMOUNT"><shadow type="math_number" id="s8"><field name="NUM">300</field></shadow></value><next>
<block type="pg_drivetrain_turn_for" id="t7"><field name="TURNDIRECTION">right</field><field name="anddontwait_mutator">false</field><value name="AMOUNT"><shadow type="math_number" id="j9"><field name="NUM">110</field></shadow></value></block></next></block></next></block></statement></block></next></block>
</xml>
