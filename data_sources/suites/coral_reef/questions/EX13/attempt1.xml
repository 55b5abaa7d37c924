<xml xmlns="https://developers.google.com/blockly/xml">
<block type="pg_events_when_started" id="j4" x="70" y="110"><next>
<block type="pg_drivetrain_set_drive_velocity" id="k4"><field name="UNITS">pct</field><value name="VELOCITY"><shadow type="math_number" id="f9"><field name="NUM">60</field></shadow></value><next>
<block type="pg_control_forever" id="y8"><statement name="SUBSTACK">
<block type="pg_drivetrain_drive" id="h5"><field name="DIRECTION">fwd</field></block></statement></block></next></block></next></block>
</xml>
