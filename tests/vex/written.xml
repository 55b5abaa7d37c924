<xml xmlns="https://developers.google.com/blockly/xml">
<variables><variable type="">n</variable></variables>
<block type="pg_events_when_started" x="70" y="70"><next>
<block type="pg_variables_set_variable"><field name="VARIABLE" variabletype="">n</field><value name="VALUE"><shadow type="math_number"><field name="NUM">2</field></shadow></value><next>
<block type="pg_control_repeat"><value name="TIMES"><block type="pg_variables_variable"><field name="VARIABLE" variabletype="">n</field></block></value><statement name="SUBSTACK">
<block type="procedures_call"><mutation proccode="go %n" argumentids="[&quot;arg0&quot;]"/><value name="arg0"><shadow type="math_number"><field name="NUM">5</field></shadow></value></block></statement></block></next></block></next></block>
<block type="procedures_definition" x="520" y="70"><statement name="custom_block"><shadow type="procedures_prototype"><mutation proccode="go %n" argumentids="[&quot;arg0&quot;]" argumentnames="[&quot;far&quot;]"/></shadow></statement><next>
<block type="pg_drivetrain_drive_for"><field name="DIRECTION">fwd</field><field name="UNITS">mm</field><field name="anddontwait_mutator">false</field><value name="AMOUNT"><block type="argument_reporter_number"><field name="VALUE">far</field></block></value></block></next></block>
</xml>
