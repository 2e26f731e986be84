<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="14" columns="14">
 <image source="tiles.png" width="224" height="16"/>
 <tile id="2">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="3">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="4">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,8 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="5" type="one_way">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="5"/>
  </objectgroup>
 </tile>
 <tile id="6" type="bounce">
  <properties>
   <property name="speed" type="float" value="29"/>
  </properties>
 </tile>
 <tile id="7" type="conveyor">
  <properties>
   <property name="speed" type="float" value="5"/>
  </properties>
 </tile>
 <tile id="8" type="conveyor">
  <properties>
   <property name="speed" type="float" value="-5"/>
  </properties>
 </tile>
 <tile id="9" type="ladder"/>
 <tile id="10" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="9" width="16" height="7"/>
  </objectgroup>
 </tile>
 <tile id="11" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="4" width="16" height="12"/>
  </objectgroup>
 </tile>
</tileset>
