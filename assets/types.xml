<?xml version="1.0" encoding="UTF-8"?>
<!-- Object types. A type inherits what it leaves out from the one it extends.
     Weights and capacities are in kilograms, sprites in pixels.
     Give each type that you add yields="true". A map or a subgame that already has its own type of that
     name then keeps it. -->
<types>
  <type name="scenery" kind="scenery"/>
  <type name="spawn" kind="spawn"/>
  <type name="wall" kind="wall"/>
  <type name="roof" kind="roof"/>
  <type name="door" kind="door"/>
  <type name="mark" extends="scenery"/>
  <type name="doormat" extends="scenery" label="Doormat">
    <sprite image="art/furniture/doormat.png" width="84" height="48" flat="true"/>
  </type>

  <!-- Frame 0 stands and frames 1 to 4 walk. Each variant has four rows: down, left, right, up. -->
  <type name="avatar" kind="avatar" label="Villager">
    <sprite image="art/avatars.png" x="0" y="0" width="48" height="72" anchor-x="24" anchor-y="66"
            frames="5" directions="4" variants="8"/>
  </type>

  <type name="item" kind="item" label="Parcel" weight="1">
    <sprite image="art/items.png" x="0" y="0" width="48" height="48"/>
  </type>
  <type name="flower" extends="item" label="Flower" weight="0.05">
    <sprite image="art/items.png" x="144" y="0" width="48" height="48"/>
  </type>
  <type name="rose" extends="flower" label="Rose">
    <sprite image="art/items.png" x="192" y="0" width="48" height="48"/>
  </type>
  <type name="tulip" extends="flower" label="Tulip">
    <sprite image="art/items.png" x="240" y="0" width="48" height="48"/>
  </type>
  <type name="cornflower" extends="flower" label="Cornflower">
    <sprite image="art/items.png" x="288" y="0" width="48" height="48"/>
  </type>
  <type name="sunflower" extends="flower" label="Sunflower" weight="0.2">
    <sprite image="art/items.png" x="336" y="0" width="48" height="48"/>
  </type>
  <type name="bag" extends="item" label="Bag" weight="0.3" capacity="10">
    <sprite image="art/items.png" x="0" y="48" width="48" height="48"/>
  </type>
  <type name="basket" extends="bag" label="Basket" weight="0.5" capacity="6">
    <sprite image="art/items.png" x="48" y="48" width="48" height="48"/>
  </type>
  <type name="book" extends="item" label="Book" weight="0.6">
    <sprite image="art/items.png" x="192" y="144" width="48" height="48"/>
  </type>
  <type name="key" extends="item" label="Key" weight="0.05">
    <sprite image="art/items.png" x="240" y="144" width="48" height="48"/>
  </type>
  <type name="coin" extends="item" label="Coin" weight="0.01">
    <sprite image="art/items.png" x="288" y="144" width="48" height="48"/>
  </type>
  <type name="gem" extends="item" label="Amethyst" weight="0.1">
    <sprite image="art/items.png" x="336" y="144" width="48" height="48"/>
  </type>
  <type name="lantern" extends="item" label="Lantern" weight="1">
    <sprite image="art/items.png" x="0" y="192" width="48" height="48"/>
  </type>
  <type name="potion" extends="item" label="Cordial" weight="0.4">
    <sprite image="art/items.png" x="48" y="192" width="48" height="48"/>
  </type>
  <type name="axe" extends="item" label="Axe" weight="2">
    <sprite image="art/items.png" x="96" y="192" width="48" height="48"/>
  </type>
  <type name="log" extends="item" label="Log" weight="12">
    <sprite image="art/items.png" x="144" y="192" width="48" height="48"/>
  </type>
  <type name="stone" extends="item" label="Stone" weight="25">
    <sprite image="art/items.png" x="192" y="192" width="48" height="48"/>
  </type>
  <type name="food" extends="item" label="Food" weight="0.3">
    <sprite image="art/items.png" x="0" y="144" width="48" height="48"/>
  </type>
  <type name="mushroom" extends="food" label="Mushroom" weight="0.1">
    <sprite image="art/items.png" x="288" y="96" width="48" height="48"/>
  </type>
  <type name="toadstool" extends="mushroom" label="Toadstool">
    <sprite image="art/items.png" x="336" y="96" width="48" height="48"/>
  </type>
  <type name="bread" extends="food" label="Bread" weight="0.5">
    <sprite image="art/items.png" x="0" y="144" width="48" height="48"/>
  </type>
  <type name="cheese" extends="food" label="Cheese" weight="0.8">
    <sprite image="art/items.png" x="48" y="144" width="48" height="48"/>
  </type>
  <type name="egg" extends="food" label="Egg" weight="0.06">
    <sprite image="art/items.png" x="96" y="144" width="48" height="48"/>
  </type>
  <type name="fish" extends="food" label="Trout" weight="0.9">
    <sprite image="art/items.png" x="144" y="144" width="48" height="48"/>
  </type>
  <type name="carcass" extends="food" label="Carcass" weight="3">
    <sprite image="art/items.png" x="240" y="192" width="48" height="48"/>
  </type>
  <type name="seeds" extends="item" label="Seeds" weight="0.05">
    <sprite image="art/items.png" x="288" y="192" width="48" height="48"/>
  </type>
  <type name="fruit" extends="food" label="Fruit" weight="0.2">
    <sprite image="art/items.png" x="0" y="96" width="48" height="48"/>
  </type>
  <type name="apple" extends="fruit" label="Apple">
    <sprite image="art/items.png" x="0" y="96" width="48" height="48"/>
  </type>
  <type name="pear" extends="fruit" label="Pear">
    <sprite image="art/items.png" x="48" y="96" width="48" height="48"/>
  </type>
  <type name="berries" extends="fruit" label="Blueberries" weight="0.1">
    <sprite image="art/items.png" x="96" y="96" width="48" height="48"/>
  </type>
  <type name="vegetable" extends="food" label="Vegetable">
    <sprite image="art/items.png" x="192" y="96" width="48" height="48"/>
  </type>
  <type name="tomato" extends="vegetable" label="Tomato" weight="0.2">
    <sprite image="art/items.png" x="96" y="0" width="48" height="48"/>
  </type>
  <type name="carrot" extends="vegetable" label="Carrot" weight="0.1">
    <sprite image="art/items.png" x="144" y="96" width="48" height="48"/>
  </type>
  <type name="cabbage" extends="vegetable" label="Cabbage" weight="1.2">
    <sprite image="art/items.png" x="192" y="96" width="48" height="48"/>
  </type>
  <type name="pumpkin" extends="vegetable" label="Pumpkin" weight="4">
    <sprite image="art/items.png" x="240" y="96" width="48" height="48"/>
  </type>

  <type name="furniture" extends="item" label="Footstool" weight="2">
    <sprite image="art/furniture/footstool.png" width="48" height="48"/>
  </type>
  <type name="cushion" extends="furniture" label="Cushion" weight="0.4">
    <sprite image="art/furniture/cushion.png" width="48" height="48"/>
  </type>
  <type name="rug" extends="furniture" label="Rug" weight="3">
    <sprite image="art/furniture/rug.png" width="120" height="80" flat="true"/>
  </type>
  <type name="armchair" extends="furniture" label="Armchair" weight="8">
    <sprite image="art/furniture/armchair.png" width="64" height="68"/>
  </type>
  <type name="potted_plant" extends="furniture" label="Potted plant" weight="1.5">
    <sprite image="art/furniture/potted-plant.png" width="48" height="60"/>
  </type>
  <type name="floor_lamp" extends="furniture" label="Floor lamp" weight="3">
    <sprite image="art/furniture/floor-lamp.png" width="56" height="96" anchor-y="72"/>
  </type>
  <type name="toy_ball" extends="furniture" label="Toy ball" weight="0.1">
    <sprite image="art/furniture/toy-ball.png" width="48" height="48"/>
  </type>
  <type name="rosette" extends="furniture" label="Rosette" weight="0.05">
    <sprite image="art/furniture/rosette.png" width="48" height="48"/>
  </type>
  <type name="cup" extends="furniture" label="Cup" weight="0.8">
    <sprite image="art/furniture/cup.png" width="48" height="48"/>
  </type>
  <type name="music_box" extends="furniture" label="Music box" weight="0.6">
    <sprite image="art/furniture/music-box.png" width="48" height="48"/>
  </type>

  <type name="container" kind="container" label="Box" capacity="50">
    <sprite image="art/items.png" x="48" y="0" width="48" height="48"/>
  </type>
  <type name="chest" extends="container" label="Chest" capacity="100">
    <sprite image="art/items.png" x="96" y="48" width="48" height="48" frames="2"/>
  </type>
  <type name="trashcan" extends="container" label="Trashcan" capacity="30">
    <sprite image="art/items.png" x="192" y="48" width="48" height="48" frames="2"/>
  </type>
  <type name="barrel" extends="container" label="Barrel" capacity="60">
    <sprite image="art/items.png" x="288" y="48" width="48" height="48"/>
  </type>
  <type name="crate" extends="container" label="Crate" capacity="40">
    <sprite image="art/items.png" x="336" y="48" width="48" height="48"/>
  </type>
</types>
