<?xml version="1.0" encoding="UTF-8"?>
<!-- The models of the shipped maps, which name this file in their property "types". -->
<types>
  <type name="barrel"><model file="barrel.obj"/></type>
  <type name="crate"><model file="crate.obj" scale="1"/></type>

  <type name="prop_fence" extends="scenery"><model file="fence.obj" scale="1"/></type>
  <type name="prop_fence_side" extends="scenery"><model file="fence.obj" scale="1" turn="90"/></type>
  <type name="prop_picket" extends="scenery"><model file="picket.obj" scale="1"/></type>
  <type name="prop_picket_side" extends="scenery"><model file="picket.obj" scale="1" turn="90"/></type>
  <type name="prop_bridge_rail" extends="scenery"><model file="bridge-rail.obj" scale="1"/></type>
  <type name="prop_well" extends="scenery"><model file="well.obj" scale="1"/></type>
  <type name="prop_lamp" extends="scenery"><model file="lamp.obj" scale="1"/></type>
  <type name="prop_fruit_stall" extends="scenery"><model file="fruit-stall.obj" scale="1"/></type>
  <type name="prop_flower_stall" extends="scenery"><model file="flower-stall.obj" scale="1"/></type>
  <type name="prop_bench" extends="scenery"><model file="bench.obj" scale="1"/></type>
  <type name="prop_cart" extends="scenery"><model file="cart.obj" scale="1"/></type>
  <type name="prop_woodpile" extends="scenery"><model file="woodpile.obj" scale="1"/></type>
  <type name="prop_tent" extends="scenery"><model file="tent.obj" scale="1"/></type>
  <type name="prop_boat" extends="scenery"><model file="boat.obj" scale="1"/></type>
  <type name="prop_cellar_mound" extends="scenery"><model file="cellar-mound.obj" scale="1"/></type>
  <type name="prop_red_bed" extends="scenery"><model file="red-bed.obj" scale="1"/></type>
  <type name="prop_blue_bed" extends="scenery"><model file="blue-bed.obj" scale="1"/></type>
  <type name="prop_table" extends="scenery"><model file="table.obj" scale="1"/></type>
  <type name="prop_round_table" extends="scenery"><model file="round-table.obj" scale="1"/></type>
  <type name="prop_bookshelf" extends="scenery"><model file="bookshelf.obj" scale="1"/></type>
  <type name="prop_pantry" extends="scenery"><model file="pantry.obj" scale="1"/></type>
  <type name="prop_fireplace" extends="scenery"><model file="fireplace.obj" scale="1"/></type>
  <type name="prop_counter" extends="scenery"><model file="counter.obj" scale="1"/></type>
  <type name="prop_cask" extends="scenery"><model file="cask.obj" scale="1"/></type>
  <type name="prop_pillar" extends="scenery"><model file="pillar.obj" scale="1"/></type>

  <!-- The front of a house stands for all four of its walls. -->
  <type name="house_part" extends="scenery"><model hidden="true"/></type>
  <type name="house_rose_cottage" extends="scenery"><model file="rose-cottage.obj" scale="1"/></type>
  <type name="roof_rose_cottage" extends="roof"><model file="rose-cottage-roof.obj" scale="1"/></type>
  <type name="house_inn" extends="scenery"><model file="inn.obj" scale="1"/></type>
  <type name="roof_inn" extends="roof"><model file="inn-roof.obj" scale="1"/></type>
  <type name="house_shop" extends="scenery"><model file="shop.obj" scale="1"/></type>
  <type name="roof_shop" extends="roof"><model file="shop-roof.obj" scale="1"/></type>
  <type name="house_thatched_cottage" extends="scenery"><model file="thatched-cottage.obj" scale="1"/></type>
  <type name="roof_thatched_cottage" extends="roof"><model file="thatched-cottage-roof.obj" scale="1"/></type>
  <type name="house_barn" extends="scenery"><model file="barn.obj" scale="1"/></type>
  <type name="roof_barn" extends="roof"><model file="barn-roof.obj" scale="1"/></type>
  <type name="house_mill" extends="scenery"><model file="mill.obj" scale="1"/></type>
  <type name="roof_mill" extends="roof"><model file="mill-roof.obj" scale="1"/></type>
  <type name="house_fisher_hut" extends="scenery"><model file="fisher-hut.obj" scale="1"/></type>
  <type name="roof_fisher_hut" extends="roof"><model file="fisher-hut-roof.obj" scale="1"/></type>
  <type name="house_cabin" extends="scenery"><model file="cabin.obj" scale="1"/></type>
  <type name="roof_cabin" extends="roof"><model file="cabin-roof.obj" scale="1"/></type>

  <type name="room_home" extends="scenery"><model file="home.obj" scale="1"/></type>
  <type name="room_arena" extends="scenery"><model file="arena.obj" scale="1"/></type>
</types>
