<xml xmlns="https://developers.google.com/blockly/xml">
<block type="pg_events_when_started" id="h6" x="70" y="110"><next>
<block type="pg_control_forever" id="k7"><statement name="SUBSTACK">
<block type="pg_drivetrain_drive" id="d4"><field name="DIRECTION">fwd</field><next>
<block type="pg_control_wait_until" id="q7"><value name="CONDITION"><block type="pg_sensing_optical_near_object" id="t4"><field name="OPTICAL">fronteye</field></block></value><next>
<block type="pg_looks_print" id="e9"><value name="DATA"><shadow type="text" id="c9"><field name="TEXT">Got one!</field></shadow></value><next>
<block type="pg_control_wait_until" id="c3"><value name="CONDITION"><block type="pg_sensing_optical_color" id="a7"><field name="OPTICAL">downeye</field><field name="COLORS">blue</field></block></value><next>
<block type="pg_drivetrain_drive_for" id="q8"><field name="DIRECTION">rev</field><field name="UNITS">mm</field><field name="anddontwait_mutator">false</field><value name="AMOUNT"><shadow type="math_number" id="v6"><field name="NUM">150</field></shadow></value><next>
<block type="pg_drivetrain_turn_for" id="k4"><field name="TURNDIRECTION">right</field><field name="anddontwait_mutator">false</field><value name="AMOUNT"><shadow type="math_number" id="b9"><field name="NUM">130</field></shadow></value></block></next></block></next></block></next></block></next></block></next></block></statement></block></next></block>
</xml>
