<?xml version="1.0" encoding="UTF-8"?>
<!-- How clients keep their copies of the classes in protocol.xml. docs/replication.md explains the elements.
     The first replica's clock is the server's time. -->
<replication>
  <replica class="ObjectState" on_time="merge" late="rewind" merge="avatar_merge"
           header="common/replication/own_avatar.h">
    <clock/>
    <notice name="leapt" test="avatar_has_leapt"/>
    <notice name="paced" fields="guise.speed_cm_s guise.frozen"/>
    <notice name="overruled" fields="course"/>
  </replica>
  <replica class="Motion" stamp="start_ms" on_time="rewind" late="rewind" predict="motion_position"
           header="common/world/motion.h"/>
  <relation kind="close" from="Motion" to="ObjectState"/>
  <relation kind="close" from="ObjectState" to="ObjectState" via="holder">
    <dependent field="hand" source="id" when="in_hand"/>
  </relation>

  <!-- Wildlife may be dropped or held up while the rest gets through, so it has a clock of its own. -->
  <replica class="Pasture" stamp="at_ms" on_time="merge" late="merge">
    <clock patience_ms="2000"/>
    <copies key="cell" period="tick_ms" most="4096" grace_ms="2000"/>
    <kept field="cover"/>
  </replica>
  <replica class="Beast" on_time="merge" late="rewind">
    <copies key="id" referrer="Pasture" gone="dead" most="16384" grace_ms="150"/>
    <once field="looks"/>
    <tween field="at" overlap_ms="150" leap_cm="1600"/>
  </replica>
  <relation kind="light" from="Beast" to="Pasture"/>

  <delayed class="Widget" most="1024"/>
  <relation kind="light" from="GameEnding" to="Widget"/>
</replication>
