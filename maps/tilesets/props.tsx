<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="props" tilewidth="304" tileheight="232" tilecount="67" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image width="152" height="184" source="../../assets/art/props/oak.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="54" y="156" width="44" height="28"/>
  </objectgroup>
 </tile>
 <tile id="1">
  <image width="152" height="184" source="../../assets/art/props/lime.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="54" y="156" width="44" height="28"/>
  </objectgroup>
 </tile>
 <tile id="2">
  <image width="152" height="184" source="../../assets/art/props/maple.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="54" y="156" width="44" height="28"/>
  </objectgroup>
 </tile>
 <tile id="3">
  <image width="152" height="184" source="../../assets/art/props/cherry.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="54" y="156" width="44" height="28"/>
  </objectgroup>
 </tile>
 <tile id="4">
  <image width="200" height="232" source="../../assets/art/props/old-oak.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="72" y="200" width="56" height="32"/>
  </objectgroup>
 </tile>
 <tile id="5">
  <image width="120" height="144" source="../../assets/art/props/apple-tree.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="40" y="118" width="40" height="26"/>
  </objectgroup>
 </tile>
 <tile id="6">
  <image width="104" height="176" source="../../assets/art/props/birch.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="34" y="152" width="36" height="24"/>
  </objectgroup>
 </tile>
 <tile id="7">
  <image width="124" height="191" source="../../assets/art/props/pine.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="42" y="165" width="40" height="26"/>
  </objectgroup>
 </tile>
 <tile id="8">
  <image width="84" height="141" source="../../assets/art/props/young-pine.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="22" y="115" width="40" height="26"/>
  </objectgroup>
 </tile>
 <tile id="9">
  <image width="68" height="52" source="../../assets/art/props/bush.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="4" y="28" width="60" height="24"/>
  </objectgroup>
 </tile>
 <tile id="10">
  <image width="68" height="52" source="../../assets/art/props/pale-bush.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="4" y="28" width="60" height="24"/>
  </objectgroup>
 </tile>
 <tile id="11">
  <image width="68" height="52" source="../../assets/art/props/rose-bush.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="4" y="28" width="60" height="24"/>
  </objectgroup>
 </tile>
 <tile id="12">
  <image width="68" height="52" source="../../assets/art/props/hydrangea.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="4" y="28" width="60" height="24"/>
  </objectgroup>
 </tile>
 <tile id="13">
  <image width="68" height="52" source="../../assets/art/props/may-bush.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="4" y="28" width="60" height="24"/>
  </objectgroup>
 </tile>
 <tile id="14">
  <image width="64" height="46" source="../../assets/art/props/rock.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="18" width="64" height="28"/>
  </objectgroup>
 </tile>
 <tile id="15">
  <image width="112" height="84" source="../../assets/art/props/boulder.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="4" y="40" width="104" height="44"/>
  </objectgroup>
 </tile>
 <tile id="16">
  <image width="56" height="100" source="../../assets/art/props/menhir.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="74" width="52" height="26"/>
  </objectgroup>
 </tile>
 <tile id="17">
  <image width="52" height="42" source="../../assets/art/props/stump.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="16" width="48" height="26"/>
  </objectgroup>
 </tile>
 <tile id="18">
  <properties>
   <property name="stance" value="facade"/>
  </properties>
  <image width="112" height="44" source="../../assets/art/props/fallen-tree.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16" width="112" height="28"/>
  </objectgroup>
 </tile>
 <tile id="19">
  <image width="44" height="56" source="../../assets/art/props/reeds.png"/>
 </tile>
 <tile id="20">
  <image width="44" height="32" source="../../assets/art/props/tall-grass.png"/>
 </tile>
 <tile id="21">
  <image width="56" height="36" source="../../assets/art/props/fern.png"/>
 </tile>
 <tile id="22">
  <image width="44" height="50" source="../../assets/art/props/lupins.png"/>
 </tile>
 <tile id="23">
  <image width="44" height="50" source="../../assets/art/props/foxgloves.png"/>
 </tile>
 <tile id="24">
  <image width="56" height="52" source="../../assets/art/props/wheat.png"/>
 </tile>
 <tile id="25">
  <image width="44" height="60" source="../../assets/art/props/tomato-plant.png"/>
 </tile>
 <tile id="26" type="prop_fence">
  <image width="60" height="40" source="../../assets/art/props/fence.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="-4" y="24" width="68" height="16"/>
  </objectgroup>
 </tile>
 <tile id="27" type="prop_fence_side">
  <image width="20" height="88" source="../../assets/art/props/fence-side.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="-3" y="24" width="26" height="64"/>
  </objectgroup>
 </tile>
 <tile id="28" type="prop_picket">
  <image width="60" height="40" source="../../assets/art/props/picket.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="-4" y="24" width="68" height="16"/>
  </objectgroup>
 </tile>
 <tile id="29" type="prop_picket_side">
  <image width="20" height="88" source="../../assets/art/props/picket-side.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="-3" y="24" width="26" height="64"/>
  </objectgroup>
 </tile>
 <tile id="30" type="prop_bridge_rail">
  <image width="304" height="60" source="../../assets/art/props/bridge-rail.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="38" width="300" height="22"/>
  </objectgroup>
 </tile>
 <tile id="31" type="prop_well">
  <image width="104" height="128" source="../../assets/art/props/well.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="6" y="80" width="92" height="48"/>
  </objectgroup>
 </tile>
 <tile id="32" type="prop_lamp">
  <properties>
   <property name="light" type="float" value="5"/>
   <property name="light_at" value="24,30"/>
  </properties>
  <image width="48" height="116" source="../../assets/art/props/lamp.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="10" y="98" width="28" height="18"/>
  </objectgroup>
 </tile>
 <tile id="33" type="prop_fruit_stall">
  <image width="136" height="132" source="../../assets/art/props/fruit-stall.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="84" width="136" height="48"/>
  </objectgroup>
 </tile>
 <tile id="34" type="prop_flower_stall">
  <image width="136" height="132" source="../../assets/art/props/flower-stall.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="84" width="136" height="48"/>
  </objectgroup>
 </tile>
 <tile id="35" type="prop_bench">
  <image width="84" height="52" source="../../assets/art/props/bench.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="-2" y="26" width="88" height="26"/>
  </objectgroup>
 </tile>
 <tile id="36">
  <image width="60" height="76" source="../../assets/art/props/signpost.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="17" y="60" width="26" height="16"/>
  </objectgroup>
 </tile>
 <tile id="37">
  <properties>
   <property name="stance" value="facade"/>
  </properties>
  <image width="64" height="44" source="../../assets/art/props/planter.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="22" width="64" height="22"/>
  </objectgroup>
 </tile>
 <tile id="38">
  <image width="68" height="92" source="../../assets/art/props/scarecrow.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="21" y="76" width="26" height="16"/>
  </objectgroup>
 </tile>
 <tile id="39">
  <image width="92" height="80" source="../../assets/art/props/haystack.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="44" width="88" height="36"/>
  </objectgroup>
 </tile>
 <tile id="40" type="prop_cart">
  <image width="128" height="76" source="../../assets/art/props/cart.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="40" width="112" height="36"/>
  </objectgroup>
 </tile>
 <tile id="41" type="prop_woodpile">
  <image width="80" height="60" source="../../assets/art/props/woodpile.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="-2" y="32" width="84" height="28"/>
  </objectgroup>
 </tile>
 <tile id="42">
  <image width="48" height="60" source="../../assets/art/props/beehive.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="38" width="44" height="22"/>
  </objectgroup>
 </tile>
 <tile id="43">
  <properties>
   <property name="stance" value="facade"/>
  </properties>
  <image width="152" height="88" source="../../assets/art/props/washing-line.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="-4" y="72" width="26" height="16"/>
   <object id="2" x="130" y="72" width="26" height="16"/>
  </objectgroup>
 </tile>
 <tile id="44" type="prop_tent">
  <image width="136" height="104" source="../../assets/art/props/tent.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="44" width="132" height="60"/>
  </objectgroup>
 </tile>
 <tile id="45">
  <properties>
   <property name="light" type="float" value="5.5"/>
   <property name="light_at" value="30,24"/>
  </properties>
  <image width="60" height="52" source="../../assets/art/props/campfire.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="22" width="56" height="30"/>
  </objectgroup>
 </tile>
 <tile id="46" type="prop_boat">
  <image width="120" height="56" source="../../assets/art/props/boat.png"/>
 </tile>
 <tile id="47">
  <image width="36" height="32" source="../../assets/art/props/duck.png"/>
 </tile>
 <tile id="48" type="prop_cellar_mound">
  <image width="192" height="136" source="../../assets/art/props/cellar-mound.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="4" y="52" width="58" height="84"/>
   <object id="2" x="130" y="52" width="58" height="84"/>
   <object id="3" x="36" y="40" width="120" height="54"/>
  </objectgroup>
 </tile>
 <tile id="49" type="prop_red_bed">
  <image width="64" height="104" source="../../assets/art/props/red-bed.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="-4" y="20" width="72" height="84"/>
  </objectgroup>
 </tile>
 <tile id="50" type="prop_blue_bed">
  <image width="64" height="104" source="../../assets/art/props/blue-bed.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="-4" y="20" width="72" height="84"/>
  </objectgroup>
 </tile>
 <tile id="51" type="prop_table">
  <image width="92" height="64" source="../../assets/art/props/table.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="-4" y="20" width="100" height="44"/>
  </objectgroup>
 </tile>
 <tile id="52" type="prop_round_table">
  <image width="64" height="60" source="../../assets/art/props/round-table.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="-2" y="22" width="68" height="38"/>
  </objectgroup>
 </tile>
 <tile id="53">
  <image width="32" height="32" source="../../assets/art/props/stool.png"/>
 </tile>
 <tile id="54" type="prop_bookshelf">
  <image width="76" height="92" source="../../assets/art/props/bookshelf.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="-4" y="66" width="84" height="26"/>
  </objectgroup>
 </tile>
 <tile id="55" type="prop_pantry">
  <image width="76" height="92" source="../../assets/art/props/pantry.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="-4" y="66" width="84" height="26"/>
  </objectgroup>
 </tile>
 <tile id="56" type="prop_fireplace">
  <properties>
   <property name="light" type="float" value="4"/>
   <property name="light_at" value="42,70"/>
  </properties>
  <image width="84" height="96" source="../../assets/art/props/fireplace.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="-4" y="70" width="92" height="26"/>
  </objectgroup>
 </tile>
 <tile id="57" type="prop_counter">
  <image width="148" height="60" source="../../assets/art/props/counter.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="-4" y="20" width="156" height="40"/>
  </objectgroup>
 </tile>
 <tile id="58">
  <image width="44" height="64" source="../../assets/art/props/potted-plant.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="4" y="46" width="36" height="18"/>
  </objectgroup>
 </tile>
 <tile id="59" type="prop_cask">
  <image width="72" height="80" source="../../assets/art/props/cask.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="-4" y="44" width="80" height="36"/>
  </objectgroup>
 </tile>
 <tile id="60">
  <image width="72" height="52" source="../../assets/art/props/sacks.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="24" width="72" height="28"/>
  </objectgroup>
 </tile>
 <tile id="61">
  <image width="100" height="88" source="../../assets/art/props/millstone.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="-2" y="36" width="104" height="52"/>
  </objectgroup>
 </tile>
 <tile id="62" type="prop_pillar">
  <image width="48" height="112" source="../../assets/art/props/pillar.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="-4" y="84" width="56" height="28"/>
  </objectgroup>
 </tile>
 <tile id="63">
  <properties>
   <property name="light" type="float" value="3.5"/>
   <property name="light_at" value="20,18"/>
  </properties>
  <image width="40" height="56" source="../../assets/art/props/torch.png"/>
 </tile>
 <tile id="64">
  <image width="60" height="60" source="../../assets/art/props/crystals.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="4" y="36" width="52" height="24"/>
  </objectgroup>
 </tile>
 <tile id="65">
  <properties>
   <property name="stance" value="facade"/>
  </properties>
  <image width="96" height="100" source="../../assets/art/props/stairs-up.png"/>
 </tile>
 <tile id="66">
  <image width="20" height="40" source="../../assets/art/props/mooring-post.png"/>
 </tile>
</tileset>
