<?xml version="1.0" encoding="UTF-8"?>
<!-- What a replay file is made of. Later releases read old files, so these, and the classes in them, only ever
     gain fields and values, at the end. -->
<replays>
  <enum name="OccurrenceKind">
    <value name="scene" doc="Forget everything. `rules`, and the player's avatar as `state`."/>
    <value name="object" doc="`state`."/>
    <value name="gone" doc="`id`."/>
    <value name="walk" doc="`id` and `motion`."/>
    <value name="opened" doc="`ids`: all the containers that are open."/>
    <value name="herd" doc="`pasture`, and a `run` of Beast."/>
    <value name="chat" doc="`id`, `chat_kind`, `name` and `text`."/>
    <value name="view" doc="`instance`, `game`, `team`, `score`, and a `run` of Widget."/>
    <value name="left" doc="`instance`."/>
    <value name="ending" doc="`ending`."/>
  </enum>

  <class name="Occurrence" doc="One change in what a player was shown.">
    <field name="kind" type="OccurrenceKind"/>
    <field name="at_ms" type="time"/>
    <field name="id" type="id"/>
    <field name="motion" type="Motion"/>
    <field name="state" type="ObjectState"/>
    <field name="pasture" type="Pasture"/>
    <field name="run" type="bytes" max="1048576"/>
    <field name="rules" type="Rules"/>
    <field name="ids" type="id" list="32"/>
    <field name="chat_kind" type="ChatKind"/>
    <field name="name" type="text" max="127"/>
    <field name="text" type="text" max="1023"/>
    <field name="instance" type="u64"/>
    <field name="game" type="text" max="31"/>
    <field name="team" type="text" max="31"/>
    <field name="score" type="i32"/>
    <field name="ending" type="GameEnding"/>
  </class>

  <enum name="ReelKind">
    <value name="play" doc="A run of Occurrence."/>
    <value name="landmark" doc="The same: a whole scene, which is played only to seek."/>
    <value name="world" doc="Its files, packed."/>
    <value name="subgame" doc="The files of `name`, packed; or nothing, if it has been withdrawn."/>
    <value name="end"/>
  </enum>

  <class name="Reel" doc="One block of the file.">
    <field name="kind" type="ReelKind"/>
    <field name="until_ms" type="time" doc="When it was written."/>
    <field name="name" type="text" max="31"/>
    <field name="compressed" type="bytes" max="536870912" doc="One Zstandard frame."/>
  </class>
</replays>
