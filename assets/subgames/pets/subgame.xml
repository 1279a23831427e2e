<?xml version="1.0" encoding="UTF-8"?>
<subgame title="Pets" instances="always" views="private" icon="pet">
  <about>
    Adopt a pet or tame a wild one, look after it and teach it tricks. You have a home to furnish, friends to visit,
    and games to play with their pets.
  </about>
  <needs room="home"/>
  <chart src="charts/post.scxml"/>

  <!-- Everyone is in this game, so no other may have an action of the same name. Hence the prefix. -->
  <action name="adopt" label="Adopt"
          hint="You can have a pet. Click “Adopt a pet” in the Pets panel, and choose one."/>
  <action name="pet_page" label="Turn to a page"/>
  <action name="pet_choose" label="Take along"/>
  <action name="pet_name" label="Name"/>
  <action name="pet_part" label="Give away"/>

  <action name="pet_call" label="Call"/>
  <action name="pet_home" label="Send home"/>
  <action name="pet_send" label="Send pet here" target="point" reach="30"/>
  <action name="pet_feed" label="Feed"
          hint="Take some food in your hand, such as a tomato, and click “Feed” in the Pets panel."/>
  <action name="pet_stroke" label="Stroke" target="thing" type="pet" reach="2.5"/>
  <action name="pet_trick" label="Tricks">
    <gesture name="jump" label="Jump" key="1" path="0,100 0,0"/>
    <gesture name="spin" label="Spin" key="2"
             path="50,0 75,7 93,25 100,50 93,75 75,93 50,100 25,93 7,75 0,50 7,25 25,7 50,0"/>
    <gesture name="roll" label="Roll" key="3" path="0,0 100,0"/>
    <gesture name="bow" label="Bow" key="4" path="0,0 0,100"/>
    <gesture name="flip" label="Flip" key="5" path="0,100 50,0 100,100"/>
    <gesture name="wave" label="Wave" key="6" path="0,0 25,60 50,0 75,60 100,0"/>
  </action>

  <action name="home_visit" label="Go home"/>
  <action name="home_leave" label="Go back"/>
  <action name="home_lock" label="Lock my home"/>
  <action name="home_unlock" label="Unlock my home"/>
  <action name="friend_ask" label="Ask to be friends"/>
  <action name="friend_accept" label="Be friends"/>
  <action name="friend_drop" label="End a friendship"/>

  <action name="pet_play" label="Play"/>
  <action name="pet_accept" label="Accept"/>
  <action name="pet_decline" label="Decline"/>
  <action name="pet_take_up" label="Take up an invitation"/>
  <action name="pet_pass_up" label="Forget an invitation"/>

  <override action="tame"/>
  <override action="enter" in="rooms"/>
  <override action="take" in="rooms"/>
  <override action="drop" in="rooms"/>
  <override action="get" in="rooms"/>
  <override action="put" in="rooms"/>
</subgame>
