<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="houses" tilewidth="548" tileheight="372" tilecount="27" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="house_part">
  <image width="336" height="72" source="../../assets/art/houses/rose-cottage-back.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="336" height="80"/>
  </objectgroup>
 </tile>
 <tile id="1" type="house_part">
  <image width="14" height="242" source="../../assets/art/houses/side-7.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="-10" y="0" width="34" height="242"/>
  </objectgroup>
 </tile>
 <tile id="2" type="house_rose_cottage">
  <properties>
   <property name="windows" value="48,33,26,25; 262,33,26,25"/>
  </properties>
  <image width="336" height="96" source="../../assets/art/houses/rose-cottage-front.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="-10" y="-2" width="142" height="98"/>
   <object id="2" x="204" y="-2" width="142" height="98"/>
  </objectgroup>
 </tile>
 <tile id="3" type="roof">
  <image width="356" height="276" source="../../assets/art/houses/rose-cottage-roof.png"/>
 </tile>
 <tile id="4" type="house_part">
  <image width="528" height="72" source="../../assets/art/houses/inn-back.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="528" height="80"/>
  </objectgroup>
 </tile>
 <tile id="5" type="house_part">
  <image width="14" height="338" source="../../assets/art/houses/side-9.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="-10" y="0" width="34" height="338"/>
  </objectgroup>
 </tile>
 <tile id="6" type="house_inn">
  <properties>
   <property name="windows" value="47,33,26,25; 145,33,26,25; 357,33,26,25; 455,33,26,25"/>
  </properties>
  <image width="528" height="96" source="../../assets/art/houses/inn-front.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="-10" y="-2" width="238" height="98"/>
   <object id="2" x="300" y="-2" width="238" height="98"/>
  </objectgroup>
 </tile>
 <tile id="7" type="roof">
  <properties>
   <property name="windows" value="101,277,26,26; 421,277,26,26"/>
  </properties>
  <image width="548" height="372" source="../../assets/art/houses/inn-roof.png"/>
 </tile>
 <tile id="8" type="house_part">
  <image width="384" height="72" source="../../assets/art/houses/shop-back.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="384" height="80"/>
  </objectgroup>
 </tile>
 <tile id="9" type="house_shop">
  <properties>
   <property name="windows" value="24,33,26,25; 213,33,26,25; 311,33,26,25"/>
  </properties>
  <image width="384" height="96" source="../../assets/art/houses/shop-front.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="-10" y="-2" width="94" height="98"/>
   <object id="2" x="156" y="-2" width="238" height="98"/>
  </objectgroup>
 </tile>
 <tile id="10" type="roof">
  <properties>
   <property name="windows" value="247,181,26,26"/>
  </properties>
  <image width="404" height="288" source="../../assets/art/houses/shop-roof.png"/>
 </tile>
 <tile id="11" type="house_part">
  <image width="336" height="72" source="../../assets/art/houses/thatched-cottage-back.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="336" height="80"/>
  </objectgroup>
 </tile>
 <tile id="12" type="house_thatched_cottage">
  <properties>
   <property name="windows" value="48,33,26,25; 262,33,26,25"/>
  </properties>
  <image width="336" height="96" source="../../assets/art/houses/thatched-cottage-front.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="-10" y="-2" width="142" height="98"/>
   <object id="2" x="204" y="-2" width="142" height="98"/>
  </objectgroup>
 </tile>
 <tile id="13" type="roof">
  <image width="356" height="276" source="../../assets/art/houses/thatched-cottage-roof.png"/>
 </tile>
 <tile id="14" type="house_part">
  <image width="432" height="72" source="../../assets/art/houses/barn-back.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="432" height="80"/>
  </objectgroup>
 </tile>
 <tile id="15" type="house_part">
  <image width="14" height="290" source="../../assets/art/houses/side-8.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="-10" y="0" width="34" height="290"/>
  </objectgroup>
 </tile>
 <tile id="16" type="house_barn">
  <image width="432" height="96" source="../../assets/art/houses/barn-front.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="-10" y="-2" width="190" height="98"/>
   <object id="2" x="252" y="-2" width="190" height="98"/>
  </objectgroup>
 </tile>
 <tile id="17" type="roof">
  <image width="452" height="366" source="../../assets/art/houses/barn-roof.png"/>
 </tile>
 <tile id="18" type="house_part">
  <image width="432" height="72" source="../../assets/art/houses/mill-back.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="432" height="80"/>
  </objectgroup>
 </tile>
 <tile id="19" type="house_mill">
  <properties>
   <property name="windows" value="48,33,26,25; 261,33,26,25; 359,33,26,25"/>
  </properties>
  <image width="432" height="96" source="../../assets/art/houses/mill-front.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="-10" y="-2" width="142" height="98"/>
   <object id="2" x="204" y="-2" width="238" height="98"/>
  </objectgroup>
 </tile>
 <tile id="20" type="roof">
  <properties>
   <property name="windows" value="295,229,26,26"/>
  </properties>
  <image width="452" height="324" source="../../assets/art/houses/mill-roof.png"/>
 </tile>
 <tile id="21" type="house_part">
  <image width="288" height="72" source="../../assets/art/houses/fisher-hut-back.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="288" height="80"/>
  </objectgroup>
 </tile>
 <tile id="22" type="house_fisher_hut">
  <properties>
   <property name="windows" value="36,33,26,25; 226,33,26,25"/>
  </properties>
  <image width="288" height="96" source="../../assets/art/houses/fisher-hut-front.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="-10" y="-2" width="118" height="98"/>
   <object id="2" x="180" y="-2" width="118" height="98"/>
  </objectgroup>
 </tile>
 <tile id="23" type="roof">
  <image width="308" height="318" source="../../assets/art/houses/fisher-hut-roof.png"/>
 </tile>
 <tile id="24" type="house_part">
  <image width="336" height="72" source="../../assets/art/houses/cabin-back.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="336" height="80"/>
  </objectgroup>
 </tile>
 <tile id="25" type="house_cabin">
  <properties>
   <property name="windows" value="24,33,26,26; 238,33,26,26"/>
  </properties>
  <image width="336" height="96" source="../../assets/art/houses/cabin-front.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="-10" y="-2" width="94" height="98"/>
   <object id="2" x="156" y="-2" width="190" height="98"/>
  </objectgroup>
 </tile>
 <tile id="26" type="roof">
  <image width="356" height="276" source="../../assets/art/houses/cabin-roof.png"/>
 </tile>
</tileset>
