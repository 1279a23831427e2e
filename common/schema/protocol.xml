<?xml version="1.0" encoding="UTF-8"?>
<!-- Everything that crosses a link. The build turns this file into protocol.h and protocol.c;
     docs/replication.md explains the elements. Order is the wire format: add at the end of a list,
     and raise the version when an older peer could not follow. -->
<protocol version="4">
  <enum name="Result" doc="How an action or a walk ended. The names are the bot's error codes.">
    <value name="ok" text="Done."/>
    <value name="unknown" text="The connection was lost before the outcome was known."/>
    <value name="not_connected" text="You are not connected to a world."/>
    <value name="action_pending" text="Wait: your last action is still under way."/>
    <value name="unknown_action" text="There is no such action."/>
    <value name="stale" text="It changed just before you got to it. Try again."/>
    <value name="busy" text="Someone else is handling that right now."/>
    <value name="gone" text="That is not there any more."/>
    <value name="taken" text="Someone else has that."/>
    <value name="out_of_reach" text="That is out of reach."/>
    <value name="not_takeable" text="That cannot be picked up."/>
    <value name="not_on_ground" text="That is not lying on the ground."/>
    <value name="not_in_container" text="That is not in a container or your inventory."/>
    <value name="not_a_container" text="That is not a container."/>
    <value name="not_a_door" text="That leads nowhere."/>
    <value name="hand_full" text="Your hand is full."/>
    <value name="hand_empty" text="Your hand is empty."/>
    <value name="too_heavy" text="That is too heavy to fit in there."/>
    <value name="too_many" text="There is no room for another thing in there."/>
    <value name="too_deep" text="Bags cannot be packed that deep."/>
    <value name="inside_itself" text="A bag cannot go inside itself."/>
    <value name="blocked" text="Something is in the way there."/>
    <value name="unreachable" text="There is no way to get there."/>
    <value name="interrupted" text="The walk was cut short."/>
    <value name="refused" text="That is not allowed here."/>
    <value name="store_unavailable" text="The server cannot save right now, so nothing was changed."/>
    <value name="unavailable" text="That part of the world is changing servers, so nothing was changed. Try again."/>
    <value name="not_a_player" text="You can only trade with another player."/>
    <value name="not_in_inventory" text="Only what lies in your inventory can be offered."/>
    <value name="no_trade" text="No trade is open with that player."/>
    <value name="trade_off" text="The other player did not go through with the trade."/>
    <value name="no_such_game" text="There is no such game."/>
    <value name="game_full" text="That game is full."/>
    <value name="conflict" text="That game clashes with one that you are in."/>
    <value name="not_in_game" text="You are not in that game."/>
    <value name="too_many_games" text="There are too many games going on."/>
    <value name="game_fault" text="The game's script failed, so nothing was changed."/>
    <value name="wrong_target" text="That action needs another kind of target."/>
    <value name="frozen" text="A game keeps you from moving just now."/>
    <value name="missed" text="It got away."/>
    <value name="winded" text="Catch your breath before you strike again."/>
    <value name="not_an_animal" text="Only a wild animal can be hunted."/>
    <value name="barren" text="Nothing wild grows there."/>
    <value name="grazed_bare" text="There is too little growing there to gather."/>
    <value name="not_seeds" text="Only seeds can be planted."/>
    <value name="not_food" text="Hold some food in your hand to tame an animal."/>
    <value name="shied_away" text="It shied away from your hand. Try again."/>
    <value name="locked" text="That is locked."/>
    <value name="not_locked" text="That is not locked."/>
    <value name="not_claimable" text="That is for everyone, and cannot be claimed."/>
    <value name="owned" text="Someone has claimed that already."/>
    <value name="not_yours" text="Only its owner can do that."/>
    <value name="owns_enough" text="You own as much as this world allows. Give something up first."/>
    <value name="no_such_guest" text="Name another player whom you can see."/>
    <value name="not_a_guest" text="No such friend has been let in."/>
    <value name="in_use_by_game" text="A game has something in there just now."/>
    <value name="too_many_guests" text="No more friends can be let in. Shut someone out first."/>
  </enum>

  <enum name="Role">
    <value name="player"/>
    <value name="moderator"/>
    <value name="admin"/>
  </enum>

  <enum name="ObjectClass">
    <value name="item"/>
    <value name="container"/>
    <value name="avatar"/>
    <value name="figure" doc="A subgame's puppet. It has no row, and no default action applies to it."/>
  </enum>

  <enum name="ChatKind">
    <value name="say" doc="Heard by those who see the speaker."/>
    <value name="shout" doc="Heard by everyone."/>
    <value name="notice" doc="From the server."/>
    <value name="whisper" doc="Heard by one player."/>
  </enum>

  <enum name="JoinAnswer">
    <value name="here"/>
    <value name="elsewhere" doc="Ask `owner`, or any node if that is 0."/>
    <value name="replaced" doc="A later session has the avatar."/>
    <value name="no_store"/>
  </enum>

  <enum name="DirectiveKind">
    <value name="announce"/>
    <value name="whisper"/>
    <value name="expel" doc="`text` is the farewell."/>
    <value name="expel_addresses"/>
    <value name="mute" doc="`text` is what its player is told."/>
    <value name="set_role"/>
  </enum>

  <enum name="FavourKind">
    <value name="teleport" doc="To `place` and `point`."/>
    <value name="locate"/>
    <value name="give" doc="Makes a `type` in its hand."/>
    <value name="lay_down" doc="Makes one at `place` and `point`, and needs no avatar."/>
    <value name="free" doc="`avatar` is a container, which loses its owner."/>
  </enum>

  <enum name="GameVerb">
    <value name="list"/>
    <value name="create"/>
    <value name="join"/>
    <value name="leave"/>
    <value name="act"/>
  </enum>

  <enum name="WidgetKind" doc="The first three each start a section, which holds the widgets up to the next.">
    <value name="panel" doc="At the side, titled `text`."/>
    <value name="dialog" doc="In the middle, titled `text`."/>
    <value name="banner" doc="One line across the top."/>
    <value name="text"/>
    <value name="heading"/>
    <value name="timer" doc="Counts down to `until_ms`."/>
    <value name="progress" doc="`value` out of `total`."/>
    <value name="score" doc="A row of a scoreboard: `value`; `marked` if it is the player's own."/>
    <value name="check" doc="A line of a check list; `marked` if it is done."/>
    <value name="button" doc="Does `action` with `argument`."/>
    <value name="marker" doc="Points at a spot in the world."/>
    <value name="field" doc="A line to type into, labelled `text`. It starts as `argument`, and Enter does `action` with it."/>
  </enum>

  <class name="Rules">
    <field name="reach_cm" type="i32" min="1" max="10000"/>
    <field name="speed_cm_s" type="u32" min="1" max="10000"/>
    <field name="view_radius_cm" type="i32" min="1" max="20000"/>
    <field name="inventory_g" type="u32"/>
    <field name="first_person_extra_reach_cm" type="i32" min="0" max="10000"/>
    <field name="first_person_extra_view_cm" type="i32" min="0" max="20000"/>
    <field name="owned_max" type="u32" doc="The containers that one player may own."/>
    <field name="regrows" type="bool"/>
    <field name="clears_litter" type="bool"/>
    <field name="litter_s" type="u32" doc="How long litter lies; 0 for what each map says."/>
  </class>

  <class name="Motion" urgency="tick" relevance="must" doc="One straight leg of a walk. With speed 0, standing at `to`.">
    <field name="to" type="point"/>
    <field name="from" type="point"/>
    <field name="start_ms" type="time"/>
    <field name="speed_cm_s" type="u32" max="10000"/>
  </class>

  <class name="Guise" doc="What subgames have done to an avatar for the time being. It is never stored with it.">
    <field name="speed_cm_s" type="u32" max="10000" doc="0 for the world's own."/>
    <field name="frozen" type="bool"/>
    <field name="look" type="text" max="31" doc="The type that it is drawn as."/>
    <field name="badge" type="text" max="31" doc="Shown by its name."/>
    <field name="colour" type="u32" max="16777215" doc="Its team's, as RRGGBB; 0 for none."/>
    <field name="veiled" type="bool" doc="It is hidden from some."/>
  </class>

  <class name="Looks" doc="What a wild animal is drawn from.">
    <field name="species" type="text" max="31"/>
    <field name="eats_meat" type="bool"/>
    <field name="male" type="bool"/>
    <field name="size" type="u32" doc="Its size gene, rounded."/>
    <field name="parts" type="u32" max="255" list="9" doc="Nose, ears, eyes, mouth, paws, horns, tail, legs and arms, each as a share of its size. 32 is a ninth."/>
  </class>

  <enum name="Pose">
    <value name="stand"/>
    <value name="sit"/>
    <value name="sleep"/>
    <value name="eat"/>
    <value name="beg"/>
    <value name="sniff"/>
    <value name="dig"/>
    <value name="wave"/>
    <value name="jump"/>
    <value name="spin"/>
    <value name="roll"/>
    <value name="bow"/>
    <value name="flip"/>
    <value name="stumble"/>
    <value name="kick"/>
    <value name="push"/>
    <value name="happy"/>
    <value name="sad"/>
  </enum>

  <class name="Mien" doc="How a figure carries itself.">
    <field name="owner" type="id"/>
    <field name="pose" type="Pose" doc="While it is not walking."/>
    <field name="posed_ms" type="time"/>
    <field name="faces_left" type="bool" doc="Likewise."/>
    <field name="balloon" type="text" max="31" doc="A type, whose picture and label float above it."/>
    <field name="looks" type="Looks" doc="With a size, it is drawn from these and not from its type."/>
  </class>

  <class name="Ownership" doc="Of a container. It is stored in this form too.">
    <field name="owner" type="id"/>
    <field name="owner_name" type="text" max="63"/>
    <field name="locked" type="bool"/>
    <field name="guests" type="id" list="6" doc="Friends, whom the lock lets in."/>
  </class>

  <class name="Happening" doc="One move in an item's history, as it is stored.">
    <field name="at_ms" type="time"/>
    <field name="verb" type="text" max="31" doc="The action, or what the server did."/>
    <field name="holder" type="id" doc="Afterwards, like the rest."/>
    <field name="in_hand" type="bool"/>
    <field name="place" type="text" max="511"/>
    <field name="point" type="point"/>
  </class>

  <class name="ObjectState" urgency="tick" relevance="must" doc="What a master shares with its replicas.">
    <field name="id" type="id" required="true"/>
    <field name="version" type="u64"/>
    <field name="object_class" type="ObjectClass"/>
    <field name="type" type="text" max="31"/>
    <field name="name" type="text" max="127"/>
    <field name="place" type="u32" doc="With `motion`, where it is if it has no holder."/>
    <field name="motion" type="Motion"/>
    <field name="holder" type="id"/>
    <field name="in_hand" type="bool" doc="In its holder's hand, not the inventory."/>
    <field name="hand" type="id" doc="What an avatar holds. A client is not sent it, and works it out."/>
    <field name="course" type="u32" doc="Rises when the server overrules an avatar's walk."/>
    <field name="weight_g" type="u32"/>
    <field name="capacity_g" type="u32" doc="0 if it holds nothing. An avatar's is its inventory's."/>
    <field name="load_g" type="u32" doc="What is in a bag: anyone can tell its heft. 0 for the rest."/>
    <field name="origin" type="id" doc="The map object that it started as."/>
    <field name="guise" type="Guise"/>
    <field name="lent" type="u64" doc="If a subgame has lent it to the world: the latest order that placed it."/>
    <field name="mien" type="Mien" doc="Of a figure."/>
    <field name="appearance" type="u32" max="255" doc="An avatar's: which variant of its sprite, from 1. With 0, its name decides."/>
    <field name="ownership" type="Ownership"/>
  </class>

  <class name="Participant">
    <field name="id" type="id" required="true"/>
    <field name="version" type="u64"/>
  </class>

  <class name="Nonce" doc="Ties together the updates of one transaction. Empty on an untagged update.">
    <field name="transaction" type="u64"/>
    <field name="participants" type="Participant" list="16"/>
  </class>

  <class name="PackedFile">
    <field name="name" type="text" max="511"/>
    <field name="is_image" type="bool"/>
    <field name="contents" type="bytes" max="67108864"/>
  </class>

  <class name="ListedFile">
    <field name="name" type="text" max="511"/>
    <field name="is_image" type="bool"/>
    <field name="size" type="u32" max="67108864"/>
    <field name="hash" type="bytes" max="32"/>
  </class>

  <class name="Bundle" doc="The files of the world, or of one subgame. Their listing is fetched as a file is.">
    <field name="name" type="text" max="31" doc="The subgame's."/>
    <field name="listing_hash" type="bytes" max="32"/>
    <field name="listing_size" type="u32" max="16777216"/>
    <field name="images_size" type="u32" max="268435456"/>
    <field name="others_size" type="u32" max="268435456"/>
  </class>

  <class name="TradeItem">
    <field name="id" type="id" required="true"/>
    <field name="version" type="u64"/>
    <field name="weight_g" type="u32" doc="With all that is in it."/>
  </class>

  <class name="Terms" doc="One side's account of a trade. It happens only if the other's is its mirror.">
    <field name="gives" type="TradeItem" list="6"/>
    <field name="gets" type="TradeItem" list="6"/>
  </class>

  <class name="Act">
    <field name="actor" type="id"/>
    <field name="request" type="u64" min="1" max="4611686018427387904"/>
    <field name="type" type="text" max="31"/>
    <field name="at_ms" type="time" doc="Reach is measured from where the actor was then."/>
    <field name="actor_version" type="u64"/>
    <field name="item" type="id"/>
    <field name="item_version" type="u64"/>
    <field name="target" type="id"/>
    <field name="point" type="point"/>
    <field name="cell" type="u64" doc="Where the edge last saw the item or the target."/>
    <field name="terms" type="Terms"/>
    <field name="guest" type="id"/>
    <field name="in_first_person" type="bool" doc="The edge's word on which reach applies."/>
  </class>

  <class name="Gait" doc="How far an avatar's walking has got, for its next master.">
    <field name="version" type="u64"/>
    <field name="place" type="u32"/>
    <field name="motion" type="Motion"/>
    <field name="course" type="u32"/>
    <field name="claimed_ms" type="time"/>
    <field name="walk_sequence" type="u64"/>
    <field name="appearance" type="u32" max="255" doc="Its account has this, and its row does not."/>
  </class>

  <class name="CellOwner">
    <field name="cell" type="point" doc="Column and row."/>
    <field name="node" type="u32" doc="From 1, into the list of nodes; 0 if it has no owner."/>
  </class>

  <class name="CellLoad">
    <field name="cell" type="u64" min="1"/>
    <field name="load" type="u32"/>
  </class>

  <class name="MemberStatus" doc="What a server tells the others through the store.">
    <field name="protocol" type="u32"/>
    <field name="secret_mark" type="u64" doc="Equal for servers that have the same secret."/>
    <field name="is_world" type="bool"/>
    <field name="is_edge" type="bool"/>
    <field name="draining" type="bool"/>
    <field name="mesh_address" type="text" max="23"/>
    <field name="client_address" type="text" max="263"/>
    <field name="clients" type="u32"/>
    <field name="avatars" type="u32"/>
    <field name="cells" type="u32"/>
    <field name="load" type="u64"/>
    <field name="cell_loads" type="bytes" max="1048576" doc="A run of CellLoad."/>
  </class>

  <class name="Cut">
    <field name="by_column" type="bool"/>
    <field name="before" type="u64" doc="The cells that sort before this go to the first half."/>
  </class>

  <class name="Plan" doc="Which node should own which cells: a tree of cuts, in preorder.">
    <field name="nodes" type="u64" list="64"/>
    <field name="cuts" type="Cut" list="63"/>
  </class>

  <class name="Widget" urgency="game" relevance="must">
    <field name="kind" type="WidgetKind"/>
    <field name="text" type="text" max="511"/>
    <field name="colour" type="u32" max="16777215" doc="RRGGBB; 0 for the theme's."/>
    <field name="value" type="i32"/>
    <field name="total" type="i32"/>
    <field name="marked" type="bool"/>
    <field name="until_ms" type="time"/>
    <field name="action" type="text" max="31"/>
    <field name="argument" type="text" max="63"/>
    <field name="place" type="u32"/>
    <field name="point" type="point"/>
  </class>

  <class name="InstanceSummary">
    <field name="id" type="u64" min="1"/>
    <field name="game" type="text" max="31"/>
    <field name="players" type="u32"/>
    <field name="joined" type="bool"/>
    <field name="creator" type="text" max="127"/>
    <field name="status" type="text" max="63"/>
  </class>

  <class name="GameEnding" relevance="must">
    <field name="instance" type="u64"/>
    <field name="game" type="text" max="31"/>
    <field name="text" type="text" max="255"/>
    <field name="won" type="bool"/>
    <field name="at_ms" type="time"/>
  </class>

  <class name="GameCall" doc="What a player asks of the subgames.">
    <field name="request" type="u64" min="1" max="4611686018427387904" doc="From the same series as an Act's."/>
    <field name="verb" type="GameVerb"/>
    <field name="name" type="text" max="31" doc="The game to create, or the action."/>
    <field name="instance" type="u64" doc="To join or leave. For an action, 0 means whichever offers it."/>
    <field name="target" type="id"/>
    <field name="point" type="point"/>
    <field name="argument" type="text" max="63"/>
  </class>

  <!-- The records that subgames keep. They are stored in this form too, so fields are only ever added. -->
  <enum name="RecordKind">
    <value name="instance" doc="Of a game, by its own id."/>
    <value name="seat" doc="Of an instance, by player."/>
    <value name="loan" doc="Of an instance, or of a game whose instances share items; by item."/>
    <value name="order" doc="By item."/>
    <value name="saved" doc="Of a game, by player or figure."/>
    <value name="receipt" doc="By player."/>
    <value name="figure" doc="Of an instance, or of a game if it outlasts them; by its own id."/>
    <value name="machinery" doc="Likewise; by the object that has the charts."/>
    <value name="room" doc="Likewise; by its number."/>
    <value name="passage" doc="By player."/>
  </enum>

  <class name="GameRecord">
    <field name="kind" type="RecordKind"/>
    <field name="owner" type="u64"/>
    <field name="key" type="u64"/>
    <field name="body" type="bytes" max="1048576" doc="The class of its kind; empty if it is deleted."/>
  </class>

  <class name="Spot">
    <field name="place" type="text" max="511"/>
    <field name="point" type="point"/>
  </class>

  <class name="GameTimer">
    <field name="name" type="text" max="31"/>
    <field name="due_ms" type="time" doc="The first time, if it repeats."/>
    <field name="period_ms" type="u32"/>
  </class>

  <class name="TeamScore">
    <field name="team" type="text" max="31"/>
    <field name="score" type="i32"/>
  </class>

  <class name="Veil" doc="Who may not see a thing.">
    <field name="from_players" type="bool"/>
    <field name="from_outsiders" type="bool"/>
    <field name="except_team" type="text" max="31"/>
    <field name="except_player" type="id"/>
    <field name="beyond_cm" type="i32" min="0" doc="Anyone nearer sees it all the same."/>
  </class>

  <class name="Instance">
    <field name="game" type="text" max="31"/>
    <field name="parent" type="u64"/>
    <field name="creator" type="id"/>
    <field name="creator_name" type="text" max="127"/>
    <field name="origin" type="Spot"/>
    <field name="status" type="text" max="63"/>
    <field name="code" type="u64" doc="Tells which version of the game's files last ran it."/>
    <field name="timers" type="GameTimer" list="16"/>
    <field name="scores" type="TeamScore" list="16"/>
    <field name="state" type="bytes" max="262144"/>
  </class>

  <class name="Seat">
    <field name="name" type="text" max="127"/>
    <field name="joined" type="u64" doc="Rises with each player who joins anything."/>
    <field name="team" type="text" max="31"/>
    <field name="score" type="i32"/>
    <field name="guise" type="Guise"/>
    <field name="limits_carrying" type="bool"/>
    <field name="carrying_g" type="u32"/>
    <field name="veil" type="Veil"/>
    <field name="state" type="bytes" max="16384"/>
  </class>

  <class name="Loan" doc="A thing that a subgame has put into the world, and will take back.">
    <field name="game" type="text" max="31"/>
    <field name="type" type="text" max="31"/>
    <field name="name" type="text" max="127"/>
    <field name="order" type="u64" doc="The latest that was given for it. Until that is done, it says where to."/>
    <field name="version" type="u64"/>
    <field name="holder" type="id"/>
    <field name="is_carried" type="bool" doc="Its holder is a player."/>
    <field name="in_hand" type="bool"/>
    <field name="spot" type="Spot" doc="Where it, or its holder, was when it last moved."/>
    <field name="borrower" type="id" doc="It goes when this player leaves."/>
    <field name="veil" type="Veil"/>
  </class>

  <class name="Order" doc="An item that a subgame wants moved or removed. It stays until that has been done.">
    <field name="serial" type="u64"/>
    <field name="removes" type="bool"/>
    <field name="holder" type="id"/>
    <field name="in_hand" type="bool"/>
    <field name="spot" type="Spot" doc="Where it goes without a holder, or if that has no room."/>
    <field name="refusals" type="u32" doc="Of a player's hand and inventory, each is tried once."/>
  </class>

  <class name="Saved">
    <field name="data" type="bytes" max="16384"/>
  </class>

  <class name="Receipt" doc="So that a call that is sent again is done once, and a result outlives a failover.">
    <field name="request" type="u64"/>
    <field name="result" type="Result"/>
    <field name="message" type="text" max="255"/>
    <field name="instance" type="u64"/>
    <field name="endings" type="GameEnding" list="3"/>
  </class>

  <class name="Figure">
    <field name="game" type="text" max="31"/>
    <field name="type" type="text" max="31"/>
    <field name="name" type="text" max="127"/>
    <field name="spot" type="Spot" doc="Where its route starts."/>
    <field name="route" type="point" list="24"/>
    <field name="start_ms" type="time"/>
    <field name="speed_cm_s" type="u32" max="10000"/>
    <field name="guise" type="Guise"/>
    <field name="mien" type="Mien"/>
    <field name="home" type="Spot" doc="Where the engine puts it after a game, or when its room closes."/>
    <field name="engaged_by" type="u64" doc="The one instance that has borrowed it."/>
  </class>

  <class name="Trigger" doc="An event on its way to an object's charts.">
    <field name="name" type="text" max="63"/>
    <field name="sender" type="id"/>
    <field name="data" type="bytes" max="16384" doc="As in ChartEvent."/>
  </class>

  <class name="MachineRecord" doc="One of an object's machines.">
    <field name="name" type="text" max="31"/>
    <field name="chart" type="text" max="127"/>
    <field name="parameters" type="bytes" max="16384"/>
    <field name="saved" type="bytes" max="65536" doc="Empty until it has started."/>
    <field name="due_ms" type="time" doc="0 if it waits for nothing but triggers."/>
  </class>

  <class name="PastEvent" doc="An event that an object's charts were given.">
    <field name="name" type="text" max="63"/>
    <field name="sender" type="id"/>
    <field name="at_ms" type="time"/>
  </class>

  <class name="Machinery" doc="The charts that one game runs on one object.">
    <field name="game" type="text" max="31"/>
    <field name="machines" type="bytes" max="786432" doc="A run of MachineRecord."/>
    <field name="mail" type="bytes" max="131072" doc="A run of Trigger."/>
    <field name="past" type="bytes" max="2048" doc="A run of PastEvent, oldest first."/>
    <field name="due_ms" type="time" doc="The soonest of its machines'."/>
    <field name="is_paused" type="bool"/>
    <field name="type" type="text" max="31" doc="With the next two, for an object that no other record describes."/>
    <field name="name" type="text" max="127"/>
    <field name="spot" type="Spot"/>
  </class>

  <class name="Room" doc="One instance of a map.">
    <field name="place" type="text" max="511"/>
    <field name="keeper" type="id"/>
  </class>

  <class name="Passage" doc="Where a game is taking a player, and the way back.">
    <field name="is_pending" type="bool"/>
    <field name="to" type="Spot"/>
    <field name="outside" type="Spot" doc="Where the player last stood on an ordinary map."/>
    <field name="back" type="Spot" doc="The same, but it may be in a lasting room."/>
  </class>

  <class name="Tamed" doc="An animal as it was taken out of the wild. Genes are in hundredths, in the ecosystem's order.">
    <field name="looks" type="Looks"/>
    <field name="from_mother" type="u32" list="14"/>
    <field name="from_father" type="u32" list="14"/>
    <field name="expressed" type="u32" list="14"/>
  </class>

  <enum name="ChartLineKind">
    <value name="machine" doc="`text` is its game and name, and `detail` its chart."/>
    <value name="state" doc="Of the latest machine: `text` is an active state, `depth` deep."/>
    <value name="event" doc="`text` is its name and `detail` who sent it. The oldest is first."/>
  </enum>

  <class name="ChartLine">
    <field name="kind" type="ChartLineKind"/>
    <field name="text" type="text" max="127"/>
    <field name="detail" type="text" max="127"/>
    <field name="depth" type="u32"/>
    <field name="at_ms" type="time"/>
  </class>

  <enum name="BeastState">
    <value name="feeding" text="Looking for food"/>
    <value name="escaping" text="Running away"/>
    <value name="chasing" text="Chasing its prey"/>
    <value name="heading_home" text="Heading for its lair"/>
    <value name="seeking_mate" text="Seeking a mate"/>
    <value name="seeking_water" text="Seeking water"/>
  </enum>

  <enum name="DecreeKind">
    <value name="introduce"/>
    <value name="release"/>
    <value name="cull"/>
    <value name="drought"/>
  </enum>

  <class name="Beast" relevance="low">
    <field name="id" type="id" required="true" doc="With WILD_ID_BIT."/>
    <field name="at" type="point" doc="Where it is to be one ecosystem tick from now."/>
    <field name="state" type="BeastState"/>
    <field name="busy" type="bool" doc="Eating a kill, or stunned."/>
    <field name="young" type="bool"/>
    <field name="dead" type="bool" doc="Then it is listed this once more, with nothing else."/>
    <field name="looks" type="Looks" doc="Left out for a client that was sent them with this cell before."/>
  </class>

  <class name="Pasture" urgency="tick" relevance="low" doc="One cell of the main map.">
    <field name="cell" type="u64" min="1"/>
    <field name="tick_ms" type="u32" min="1" max="10000"/>
    <field name="cover" type="bytes" max="64" doc="For each square metre, row by row: 0 where nothing wild grows, else from 1 (bare) to 16 (lush). Left out if it is as before."/>
    <field name="at_ms" type="time" doc="When the edge heard it. From an edge only, like the next."/>
    <field name="number" type="u64" doc="What is left out is as in the one that had the number before."/>
  </class>

  <class name="GeneReading" doc="In hundredths.">
    <field name="name" type="text" max="15"/>
    <field name="from_mother" type="u32"/>
    <field name="from_father" type="u32"/>
    <field name="expressed" type="u32"/>
  </class>

  <class name="Series" doc="One line of a chart, or with a single value one bar.">
    <field name="chart" type="text" max="63" doc="The title. Those of one chart are adjacent."/>
    <field name="species" type="text" max="31" doc="Whom the chart is about; empty for all."/>
    <field name="name" type="text" max="31"/>
    <field name="is_share" type="bool" doc="A bar, as a share of the chart's sum."/>
    <field name="hundredths" type="u64" list="60" doc="Evenly spaced, oldest first."/>
  </class>

  <class name="Presence" doc="Something near a border, for the other side's animals to sense. In hundredths of the ecosystem's units.">
    <field name="species" type="i32" min="-1" max="15"/>
    <field name="at" type="point"/>
    <field name="stealth" type="u32"/>
    <field name="size" type="u32"/>
    <field name="age" type="u32"/>
    <field name="claims_territory" type="bool"/>
  </class>

  <class name="WildPart" doc="As it is stored: one cell's animals and plants, or the rules.">
    <field name="key" type="u64" min="1"/>
    <field name="contents" type="bytes" max="16777216"/>
  </class>

  <class name="KeptRules" doc="The wildlife's rules, as they are stored.">
    <field name="generation" type="u64"/>
    <field name="source" type="u64" doc="A mark of the map's own rules, which these have taken the place of."/>
    <field name="xml" type="bytes" max="1048576"/>
  </class>

  <!-- These two keep their form in every version, so that a mismatch can be explained. -->
  <message name="Hello" hops="client-edge" urgency="now" relevance="must">
    <field name="protocol" type="u32"/>
  </message>
  <message name="Farewell" hops="edge-client" urgency="now" relevance="must" lane="all">
    <field name="reason" type="text" max="511"/>
    <field name="resume_elsewhere" type="bool"/>
  </message>

  <message name="Login" hops="client-edge" urgency="now" relevance="must">
    <field name="name" type="text" max="127"/>
    <field name="password" type="bytes" max="256"/>
    <field name="token" type="bytes" max="32" doc="From an earlier Welcome, in place of the password."/>
    <field name="invite" type="text" max="63"/>
    <field name="appearance" type="u32" max="255" doc="0 keeps the account's."/>
  </message>
  <message name="Welcome" hops="edge-client" urgency="now" relevance="must">
    <field name="rules" type="Rules" required="true"/>
    <field name="world" type="Bundle" required="true"/>
    <field name="subgames" type="bytes" max="32768" doc="A run of Bundle."/>
    <field name="token" type="bytes" max="32"/>
  </message>
  <message name="Subgames" hops="edge-client" urgency="now" relevance="must" lane="all" doc="All that are on offer now.">
    <field name="bundles" type="bytes" max="32768" doc="A run of Bundle."/>
  </message>
  <message name="Fetch" hops="client-edge" urgency="now" relevance="must" lane="files" doc="Asks for one chunk of a file.">
    <field name="hash" type="bytes" max="32"/>
    <field name="offset" type="u32"/>
  </message>
  <message name="Chunk" hops="edge-client" urgency="bulk" relevance="must" lane="files" doc="One for each Fetch, in their order.">
    <field name="data" type="bytes" max="16384" doc="Empty if the file is not on offer."/>
  </message>
  <message name="Clock" hops="edge-client" urgency="now" relevance="high" lane="none" supersedes="true">
    <field name="now_ms" type="time"/>
  </message>
  <message name="Edges" hops="edge-client" urgency="later" relevance="must" doc="Where to resume. Only a cluster sends it.">
    <field name="addresses" type="text" max="263" list="4"/>
  </message>

  <!-- From here on, an edge fills in `actor` itself, whatever its client sent. -->
  <message name="Join" hops="client-edge edge-node" urgency="now" relevance="must">
    <field name="actor" type="id"/>
    <field name="session" type="u64"/>
    <field name="gait" type="Gait" doc="As the edge last saw it, in case its master has died."/>
  </message>
  <message name="Joined" hops="node-edge edge-client" urgency="now" relevance="must" lane="all" doc="Comes again with each new master.">
    <field name="actor" type="id"/>
    <field name="session" type="u64"/>
    <field name="answer" type="JoinAnswer"/>
    <field name="version" type="u64"/>
    <field name="last_request" type="u64"/>
    <field name="node" type="text" max="63"/>
    <field name="owner" type="u64"/>
  </message>
  <message name="Leave" hops="edge-node node-node" urgency="now" relevance="must">
    <field name="actor" type="id"/>
    <field name="session" type="u64"/>
  </message>
  <message name="Subscription" hops="edge-node" urgency="now" relevance="must">
    <field name="cell" type="u64" min="1"/>
    <field name="wanted" type="bool"/>
  </message>

  <message name="Update" hops="node-edge edge-client" carries="ObjectState" subject="state.id" supersedes="true">
    <field name="state" type="ObjectState" required="true"/>
    <field name="nonce" type="Nonce"/>
  </message>
  <message name="Gone" hops="node-edge edge-client" carries="ObjectState" subject="id"
           doc="Out of the receiver's sight. Untagged and to a client, so is all that is directly in it.">
    <field name="id" type="id" required="true"/>
    <field name="nonce" type="Nonce"/>
    <field name="version" type="u64" doc="From a node only, like the next."/>
    <field name="to_cell" type="u64" doc="If another node has it now: where."/>
  </message>
  <message name="Moved" hops="node-edge edge-client" carries="Motion" lane="none" subject="id" supersedes="true">
    <field name="id" type="id" required="true"/>
    <field name="motion" type="Motion"/>
    <field name="version" type="u64" doc="From a node only, so that a former master is ignored."/>
  </message>
  <message name="Resend" hops="client-edge" urgency="now" relevance="must" doc="Asks for a snapshot of one object.">
    <field name="id" type="id" required="true"/>
  </message>

  <message name="Walk" hops="client-edge edge-node" urgency="now" relevance="must" doc="It starts where the leg before had got to.">
    <field name="actor" type="id"/>
    <field name="course" type="u32"/>
    <field name="start_ms" type="time"/>
    <field name="to" type="point"/>
    <field name="sequence" type="u64" doc="The edge's, so that it can repeat legs to a new master."/>
  </message>
  <message name="Request" hops="client-edge edge-node" urgency="now" relevance="must">
    <field name="act" type="Act" required="true"/>
  </message>
  <message name="Outcome" hops="node-edge edge-client" urgency="now" relevance="must">
    <field name="actor" type="id"/>
    <field name="request" type="u64"/>
    <field name="result" type="Result"/>
    <field name="actor_version" type="u64" doc="The action is over for the client once it has this version."/>
    <field name="opened" type="id"/>
    <field name="message" type="text" max="255" doc="A subgame's own words for a refusal."/>
  </message>
  <message name="Close" hops="client-edge edge-client" urgency="tick" relevance="must">
    <field name="container" type="id"/>
  </message>
  <message name="Sync" hops="client-edge edge-node node-edge edge-client" urgency="now" relevance="must" lane="all"
           doc="Comes back behind everything that happened before it was sent.">
    <field name="actor" type="id"/>
    <field name="number" type="u64"/>
  </message>
  <message name="Chat" hops="client-edge edge-node node-edge edge-client" urgency="tick" relevance="high" lane="talk">
    <field name="actor" type="id"/>
    <field name="kind" type="ChatKind"/>
    <field name="name" type="text" max="127"/>
    <field name="text" type="text" max="1023"/>
    <field name="is_private" type="bool" doc="A notice for this player alone, such as the answer to a command."/>
  </message>
  <message name="Offer" hops="client-edge edge-node node-edge edge-client" urgency="now" relevance="must"
           doc="One player's side of a trade window. It binds nobody: only their two actions do.">
    <field name="actor" type="id"/>
    <field name="partner" type="id" required="true"/>
    <field name="revision" type="u64" doc="Rises with each change of the items; 0 closes the window."/>
    <field name="confirms" type="u64" doc="The partner's revision that it accepts in return, or 0."/>
    <field name="items" type="ObjectState" list="6" doc="A client gives their ids; its edge fills in the rest."/>
  </message>
  <message name="WatchOwners" hops="client-edge" urgency="now" relevance="must">
    <field name="wanted" type="bool"/>
  </message>
  <message name="Owners" hops="edge-client" urgency="later" relevance="low" lane="none" supersedes="true" doc="Of the cells around the player.">
    <field name="place" type="u32"/>
    <field name="nodes" type="text" max="63" list="16"/>
    <field name="cells" type="CellOwner" list="100"/>
  </message>

  <message name="Forward" hops="node-node" urgency="now" relevance="must" doc="An action for its target's master to decide.">
    <field name="act" type="Act" required="true"/>
    <field name="actor" type="ObjectState" required="true"/>
    <field name="held" type="ObjectState" doc="What is in its hand."/>
    <field name="held_levels" type="u32" max="64" doc="How deep that is packed."/>
  </message>
  <message name="Migrate" hops="node-node" urgency="now" relevance="must">
    <field name="actor" type="id" required="true"/>
    <field name="gait" type="Gait"/>
  </message>
  <message name="Decided" hops="node-node" urgency="now" relevance="high" doc="It only saves waiting: the store tells the outcome.">
    <field name="actor" type="id" required="true"/>
    <field name="version" type="u64"/>
    <field name="result" type="Result"/>
    <field name="opened" type="id"/>
    <field name="message" type="text" max="255"/>
  </message>
  <message name="Nudge" hops="cluster" urgency="now" relevance="low" lane="none" doc="Owners or the plan have changed: look now.">
    <field name="from" type="u64"/>
  </message>

  <message name="GameRequest" hops="client-edge" urgency="now" relevance="must">
    <field name="call" type="GameCall" required="true"/>
  </message>
  <message name="GameAnswer" hops="games edge-client" urgency="now" relevance="must"
           doc="It comes behind the views that show it.">
    <field name="actor" type="id"/>
    <field name="request" type="u64"/>
    <field name="result" type="Result"/>
    <field name="message" type="text" max="255"/>
    <field name="instance" type="u64"/>
    <field name="instances" type="bytes" max="98304" doc="For `list`: a run of InstanceSummary."/>
  </message>
  <message name="GameView" hops="edge-client" carries="Widget" subject="instance" supersedes="true" doc="All that one instance shows a player.">
    <field name="instance" type="u64" min="1"/>
    <field name="left" type="bool" doc="The player is no longer in it."/>
    <field name="game" type="text" max="31"/>
    <field name="team" type="text" max="31"/>
    <field name="score" type="i32"/>
    <field name="actions" type="text" max="31" list="32" doc="Those that the player may do now."/>
    <field name="widgets" type="bytes" max="16384" doc="A run of Widget."/>
  </message>
  <message name="GameOver" hops="edge-client" carries="GameEnding" doc="It may come twice.">
    <field name="ending" type="GameEnding" required="true"/>
  </message>

  <!-- Between the steward, which is the node that runs the subgames, and the other members. -->
  <message name="Follow" hops="games" urgency="now" relevance="must" doc="Asks for all of the records.">
    <field name="revision" type="u64" doc="What the asker has."/>
  </message>
  <message name="RecordChanges" hops="games" urgency="now" relevance="must">
    <field name="revision" type="u64" doc="Afterwards. With `is_step`, one more than before."/>
    <field name="is_step" type="bool"/>
    <field name="part" type="u32" doc="From 1, if these are some of all the records."/>
    <field name="is_last" type="bool"/>
    <field name="records" type="bytes" max="15728640" doc="A run of GameRecord."/>
  </message>
  <message name="Petition" hops="games" urgency="now" relevance="must">
    <field name="call" type="GameCall" required="true"/>
    <field name="actor" type="ObjectState" required="true"/>
    <field name="items" type="bytes" max="262144" doc="As in a Sighting."/>
    <field name="target" type="ObjectState"/>
    <field name="objection" type="Result" doc="The edge's. It counts only if the call has not been done before."/>
  </message>
  <message name="Sighting" hops="games" urgency="tick" relevance="must" doc="Of a player who is in a game.">
    <field name="avatar" type="ObjectState" required="true"/>
    <field name="logged_out" type="bool"/>
    <field name="lists_items" type="bool"/>
    <field name="items" type="bytes" max="262144" doc="A run of ObjectState: its hand and its inventory."/>
  </message>
  <message name="RollCall" hops="games" urgency="tick" relevance="must">
    <field name="present" type="bytes" max="1048576" doc="A run of Participant."/>
  </message>
  <message name="Deed" hops="games" urgency="now" relevance="must" doc="A default action has been done.">
    <field name="action" type="text" max="31"/>
    <field name="accepted_by" type="u64" doc="The instance that is to do it in the default's place."/>
    <field name="actor" type="ObjectState"/>
    <field name="item" type="ObjectState" doc="Afterwards."/>
    <field name="target" type="ObjectState"/>
    <field name="point" type="point"/>
    <field name="tamed" type="Tamed"/>
  </message>
  <message name="Errand" hops="games" urgency="now" relevance="must" doc="One half of an order, for the master concerned.">
    <field name="item" type="ObjectState" required="true" doc="As the store has it. Nothing is done if it has changed."/>
    <field name="levels" type="u32" max="64"/>
    <field name="order" type="u64" doc="0 to fetch the item backstage; else to place it from there."/>
    <field name="holder" type="id"/>
    <field name="in_hand" type="bool"/>
    <field name="place" type="u32"/>
    <field name="point" type="point"/>
    <field name="avatar" type="id" doc="The player concerned, to be loaded if nobody has it."/>
  </message>
  <message name="ErrandDone" hops="games" urgency="now" relevance="high" doc="It only saves waiting: the store tells the outcome.">
    <field name="item" type="id" required="true"/>
    <field name="version" type="u64"/>
    <field name="result" type="Result"/>
  </message>
  <message name="GameNotice" hops="games" urgency="tick" relevance="high">
    <field name="instance" type="u64"/>
    <field name="player" type="id" doc="Else all of its players."/>
    <field name="text" type="text" max="511"/>
  </message>
  <message name="GameFault" hops="games" urgency="tick" relevance="high" doc="In a check or a view.">
    <field name="instance" type="u64"/>
    <field name="is_mere_error" type="bool" doc="It did not run out of steps or memory."/>
    <field name="text" type="text" max="511"/>
  </message>
  <message name="EndInstance" hops="games" urgency="now" relevance="must" doc="From an administrator.">
    <field name="instance" type="u64"/>
  </message>

  <message name="Herd" hops="wild edge-client" carries="Pasture Beast" lane="none" subject="pasture.cell" supersedes="true"
           doc="The wildlife of one cell of the main map, once in each ecosystem tick, and after a kill.">
    <field name="pasture" type="Pasture" required="true"/>
    <field name="beasts" type="bytes" max="32768" doc="A run of Beast."/>
  </message>
  <message name="Lacking" hops="client-edge" urgency="tick" relevance="must" lane="none"
           doc="Asks for the next Herd of each of these cells to be whole.">
    <field name="cells" type="u64" list="16"/>
  </message>
  <message name="Examine" hops="client-edge wild" urgency="now" relevance="must">
    <field name="actor" type="id"/>
    <field name="animal" type="id" required="true"/>
  </message>
  <message name="Examined" hops="wild edge-client" urgency="now" relevance="must">
    <field name="actor" type="id"/>
    <field name="beast" type="Beast" required="true" doc="Dead if it was not found."/>
    <field name="mother" type="id"/>
    <field name="father" type="id"/>
    <field name="generation" type="u32"/>
    <field name="age_s" type="u32"/>
    <field name="thirst_s" type="u32" doc="Since it last drank."/>
    <field name="stomach" type="u32" doc="Per cent of its size."/>
    <field name="perception" type="u32" doc="In hundredths, like the next two."/>
    <field name="agility" type="u32"/>
    <field name="power" type="u32"/>
    <field name="genes" type="bytes" max="1024" doc="A run of GeneReading."/>
  </message>
  <message name="AskCharts" hops="client-edge" urgency="now" relevance="high" lane="talk" doc="Past two a second, it is not answered.">
    <field name="actor" type="id"/>
  </message>
  <message name="Charts" hops="edge-client" urgency="later" relevance="high" lane="none" supersedes="true">
    <field name="span_s" type="u32" doc="From a line's first value to its last."/>
    <field name="warning" type="text" max="255" doc="Of species that are dying out."/>
    <field name="series" type="bytes" max="98304" doc="A run of Series."/>
  </message>

  <message name="Lookout" hops="wild" urgency="tick" relevance="low" lane="none" doc="Asks for a cell's Herd for a while.">
    <field name="cell" type="u64" min="1"/>
  </message>
  <message name="BorderReport" hops="wild" urgency="tick" relevance="low" lane="none">
    <field name="presences" type="bytes" max="4194304" doc="A run of Presence."/>
  </message>
  <message name="Crossing" hops="wild" urgency="now" relevance="must" doc="Animals that have walked into the receiver's cells.">
    <field name="parcel" type="bytes" max="8388608"/>
  </message>
  <message name="Census" hops="wild" urgency="tick" relevance="low" lane="none">
    <field name="figures" type="bytes" max="65536"/>
  </message>
  <message name="WildRules" hops="wild" urgency="now" relevance="must">
    <field name="generation" type="u64" doc="0 asks the steward to make them the next."/>
    <field name="xml" type="bytes" max="1048576"/>
  </message>
  <message name="Decree" hops="wild games" urgency="now" relevance="must" doc="A game master's act, or a subgame's.">
    <field name="kind" type="DecreeKind"/>
    <field name="species" type="text" max="31"/>
    <field name="thousandths" type="u32" max="1000" doc="The share to cull, or the drought's severity."/>
    <field name="count" type="u32" doc="Of animals, or of ticks."/>
    <field name="genes" type="u32" max="65535" list="14"/>
    <field name="at" type="point"/>
  </message>

  <message name="Summons" hops="games" urgency="now" relevance="high" doc="Moves an avatar that still has this version.">
    <field name="avatar" type="id" required="true"/>
    <field name="version" type="u64"/>
    <field name="place" type="u32"/>
    <field name="point" type="point"/>
  </message>
  <message name="PauseCharts" hops="games" urgency="now" relevance="must" doc="From an administrator.">
    <field name="object" type="id" required="true"/>
    <field name="paused" type="bool"/>
  </message>
  <message name="Inspect" hops="client-edge" urgency="now" relevance="high" lane="talk" doc="Past five a second, it is not answered.">
    <field name="object" type="id" required="true"/>
  </message>
  <message name="Inspected" hops="edge-client" urgency="now" relevance="high" lane="talk">
    <field name="object" type="id" required="true"/>
    <field name="refused" type="bool"/>
    <field name="is_paused" type="bool"/>
    <field name="lines" type="bytes" max="32768" doc="A run of ChartLine."/>
  </message>

  <!-- Administration, between the members of a cluster. -->
  <message name="Directive" hops="cluster" urgency="now" relevance="must" doc="For whichever edges have the players concerned.">
    <field name="kind" type="DirectiveKind"/>
    <field name="avatar" type="id"/>
    <field name="first_address" type="u32"/>
    <field name="last_address" type="u32"/>
    <field name="until_ms" type="time"/>
    <field name="role" type="Role"/>
    <field name="speaker" type="id"/>
    <field name="speaker_name" type="text" max="127"/>
    <field name="text" type="text" max="1023"/>
  </message>
  <message name="Favour" hops="cluster" urgency="now" relevance="must" doc="For whichever node has the avatar.">
    <field name="ticket" type="u64"/>
    <field name="kind" type="FavourKind"/>
    <field name="avatar" type="id"/>
    <field name="place" type="u32"/>
    <field name="point" type="point"/>
    <field name="type" type="text" max="31"/>
  </message>
  <message name="FavourDone" hops="cluster" urgency="now" relevance="must" doc="Every node that was asked answers.">
    <field name="ticket" type="u64"/>
    <field name="result" type="Result"/>
    <field name="place" type="u32" doc="With `point`, where the avatar is."/>
    <field name="point" type="point"/>
  </message>
  <message name="Drain" hops="cluster" urgency="now" relevance="must">
    <field name="draining" type="bool"/>
  </message>

  <message name="Outlook" hops="client-edge" urgency="now" relevance="must" doc="Asks for what the Rules grant in first person, or gives it up.">
    <field name="in_first_person" type="bool"/>
  </message>
  <message name="Vanished" hops="node-node" urgency="tick" relevance="high" doc="A map's item was cleared away as litter, and belongs back on its spot.">
    <field name="origin" type="id" required="true"/>
  </message>

  <include file="replicas.xml"/>
  <include file="replays.xml"/>
</protocol>
