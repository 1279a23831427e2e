<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="diamonds" tilewidth="68" tileheight="78" tilecount="8" columns="8">
 <grid orientation="isometric" width="68" height="34"/>
 <image source="../../assets/art/samples/diamonds.png" width="544" height="78"/>
 <tile id="4" type="water">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="4" duration="600"/>
   <frame tileid="5" duration="600"/>
  </animation>
 </tile>
 <tile id="6">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
