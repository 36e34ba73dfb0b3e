<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="ground" tilewidth="16" tileheight="16" spacing="2" margin="1" tilecount="8" columns="4">
 <image source="sheet.png" trans="ff00ff" width="72" height="36"/>
 <tile id="1">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2">
  <animation>
   <frame tileid="2" duration="250"/>
   <frame tileid="3" duration="500"/>
  </animation>
 </tile>
 <tile id="6">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="4"/>
  </objectgroup>
 </tile>
 <tile id="7" type="slime">
  <properties>
   <property name="health" type="int" value="7"/>
   <property name="mood" value="calm"/>
  </properties>
 </tile>
</tileset>
