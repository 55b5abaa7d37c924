<xml xmlns="https://developers.google.com/blockly/xml">
<block type="pg_events_when_started" id="b8" x="70" y="110"><next>
<block type="pg_control_forever" id="c9"><statement name="SUBSTACK">
<block type="pg_drivetrain_drive_for" id="c7"><field name="DIRECTION">fwd</field><field name="UNITS">mm</field><field name="anddontwait_mutator">false</field><value name="AMOUNT"><shadow type="math_number" id="n6"><field name="NUM">700</field></shadow></value><next>
<block type="pg_control_if_then" id="f5"><value name="CONDITION"><block type="pg_sensing_optical_color" id="k8"><field name="OPTICAL">downeye</field><field name="COLORS">blue</field></block></value><statement name="SUBSTACK">
<block type="pg_drivetrain_drive_for" id="j2"><field name="DIRECTION">rev</field><field name="UNITS">mm</field><field name="anddontwait_mutator">false</field><value name="AMOUNT"><shadow type="math_number" id="x5"><field name="NUM">200</field></shadow></value><next>
<block type="pg_drivetrain_turn_for" id="g8"><field name="TURNDIRECTION">right</field><field name="anddontwait_mutator">false</field><value name="AMOUNT"><shadow type="math_number" id="z2"><field name="NUM">135</field></shadow></value></block></next></block></statement></block></next></block></statement></block></next></block>
</xml>
