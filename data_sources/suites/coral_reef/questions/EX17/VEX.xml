<xml xmlns="https://developers.google.com/blockly/xml">
<block type="pg_events_when_started" id="u7" x="70" y="110"><next>
<block type="pg_magnet_set_magnet_state" id="r4"><field name="MAGNET">Magnet</field><field name="ACTION">boost</field><next>
<block type="pg_control_forever" id="k7"><statement name="SUBSTACK">
<block type="pg_drivetrain_drive" id="n7"><field name="DIRECTION">fwd</field><next>
<block type="pg_control_wait_until" id="k4"><value name="CONDITION"><block type="pg_sensing_optical_color" id="f6"><field name="OPTICAL">downeye</field><field name="COLORS">blue</field></block></value><next>
<block type="pg_drivetrain_drive_for" id="v4"><field name="DIRECTION">rev</field><field name="UNITS">mm</field><field name="anddontwait_mutator">false</field><value name="AMOUNT"><shadow type="math_number" id="j9"><field name="NUM">200</field></shadow></value><next>
<block type="pg_drivetrain_turn_for" id="d6"><field name="TURNDIRECTION">left</field><field name="anddontwait_mutator">false</field><value name="AMOUNT"><shadow type="math_number" id="a8"><field name="NUM">125</field></shadow></value></block></next></block></next></block></next></block></statement></block></next></block></next></block>
</xml>
