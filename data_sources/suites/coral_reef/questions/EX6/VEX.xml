<xml xmlns="https://developers.google.com/blockly/xml">
<block type="pg_events_when_started" id="w4" x="70" y="110"><next>
<block type="pg_control_repeat" id="c6"><value name="TIMES"><shadow type="math_whole_number" id="t6"><field name="NUM">4</field></shadow></value><statement name="SUBSTACK">
<block type="pg_drivetrain_drive_for" id="j4"><field name="DIRECTION">fwd</field><field name="UNITS">mm</field><field name="anddontwait_mutator">false</field><value name="AMOUNT"><shadow type="math_number" id="b3"><field name="NUM">500</field></shadow></value><next>
<block type="pg_drivetrain_turn_to_heading" id="a2"><field name="anddontwait_mutator">false</field><value name="HEADING"><shadow type="math_number" id="e7"><field name="NUM">90</field></shadow></value></block></next></block></statement></block></next></block>
</xml>
