<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="stone" tilewidth="16" tileheight="16" tilecount="8" columns="4">
 <image source="stone.png" width="64" height="32"/>
 <tile id="2">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="3">
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="1" width="10" height="14"/>
  </objectgroup>
 </tile>
 <tile id="4" type="hero"/>
 <tile id="5" type="slime"/>
 <tile id="6">
  <animation>
   <frame tileid="6" duration="200"/>
   <frame tileid="7" duration="200"/>
  </animation>
 </tile>
</tileset>
