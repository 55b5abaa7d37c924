<xml xmlns="https://developers.google.com/blockly/xml">
<block type="pg_events_when_started" id="s8" x="70" y="110"><next>
<block type="pg_control_if_then_else" id="x6"><value name="CONDITION"><block type="pg_sensing_distance_found" id="n9"><field name="DISTANCE">frontdistance</field></block></value><statement name="SUBSTACK">
<block type="pg_control_forever" id="j6"><statement name="SUBSTACK">
<block type="pg_drivetrain_drive" id="e5"><field name="DIRECTION">fwd</field></block></statement></block></statement><statement name="SUBSTACK2">
<block type="pg_drivetrain_turn" id="f9"><field name="TURNDIRECTION">right</field></block></statement></block></next></block>
</xml>
