<?xml version="1.0" encoding="UTF-8"?>
<objecttypes>
 <objecttype name="solid" color="#5d6b82"/>
 <objecttype name="one_way" color="#d9a441"/>
 <objecttype name="ice" color="#a5ecff"/>
 <objecttype name="bounce" color="#ff6fc8">
  <property name="speed" type="float" default="25"/>
 </objecttype>
 <objecttype name="conveyor" color="#9b7bff">
  <property name="speed" type="float" default="4"/>
 </objecttype>
 <objecttype name="ladder" color="#c7d65a"/>
 <objecttype name="hazard" color="#f0443e">
  <property name="dx" type="float" default="0"/>
  <property name="dy" type="float" default="0"/>
  <property name="off" type="bool" default="false"/>
  <property name="path" type="object" default="0"/>
  <property name="period" type="float" default="0"/>
  <property name="scripted" type="bool" default="false"/>
  <property name="speed" type="float" default="3"/>
  <property name="spin" type="float" default="0"/>
 </objecttype>
 <objecttype name="checkpoint" color="#3d9bff">
  <property name="order" type="int" default="0"/>
 </objecttype>
 <objecttype name="goal" color="#35d07f"/>
 <objecttype name="teleport" color="#19d3c5">
  <property name="target" type="object" default="0"/>
 </objecttype>
 <objecttype name="moving_platform" color="#ff8a3d">
  <property name="dx" type="float" default="0"/>
  <property name="dy" type="float" default="0"/>
  <property name="one_way" type="bool" default="false"/>
  <property name="path" type="object" default="0"/>
  <property name="period" type="float" default="0"/>
  <property name="speed" type="float" default="3"/>
  <property name="spin" type="float" default="0"/>
 </objecttype>
 <objecttype name="crate" color="#a8734a"/>
 <objecttype name="spawn" color="#ffffff"/>
 <objecttype name="decoration" color="#273042"/>
 <objecttype name="pickup" color="#ffe066">
  <property name="each" type="bool" default="false"/>
  <property name="kind" type="string" default=""/>
  <property name="respawn" type="float" default="0"/>
 </objecttype>
 <objecttype name="switch" color="#b6ff5c">
  <property name="hold" type="bool" default="false"/>
  <property name="needs" type="string" default=""/>
  <property name="scripted" type="bool" default="false"/>
  <property name="target" type="object" default="0"/>
  <property name="time" type="float" default="0"/>
 </objecttype>
 <objecttype name="gate" color="#2fa39a">
  <property name="open" type="bool" default="false"/>
  <property name="scripted" type="bool" default="false"/>
  <property name="speed" type="float" default="0"/>
  <property name="surface" type="string" propertytype="surface" default="solid"/>
 </objecttype>
 <objecttype name="crumble" color="#c9b79c">
  <property name="delay" type="float" default="0.5"/>
  <property name="respawn" type="float" default="3"/>
  <property name="speed" type="float" default="0"/>
  <property name="surface" type="string" propertytype="surface" default="solid"/>
 </objecttype>
 <objecttype name="breakable" color="#c2566e">
  <property name="respawn" type="float" default="0"/>
  <property name="speed" type="float" default="0"/>
  <property name="surface" type="string" propertytype="surface" default="solid"/>
 </objecttype>
 <objecttype name="wind" color="#7fb8e8">
  <property name="ax" type="float" default="0"/>
  <property name="ay" type="float" default="0"/>
  <property name="off" type="bool" default="false"/>
 </objecttype>
 <objecttype name="ball" color="#f79ad3">
  <property name="bounciness" type="float" default="0"/>
  <property name="density" type="float" default="0.5"/>
  <property name="friction" type="float" default="0.6"/>
 </objecttype>
 <objecttype name="free_body" color="#d98e5f">
  <property name="bounciness" type="float" default="0"/>
  <property name="density" type="float" default="0.5"/>
  <property name="friction" type="float" default="0.6"/>
 </objecttype>
 <objecttype name="hinge" color="#f4f4b8">
  <property name="max_angle" type="float" default="180"/>
  <property name="min_angle" type="float" default="-180"/>
  <property name="spin" type="float" default="0"/>
 </objecttype>
 <objecttype name="tether" color="#c9ced8">
  <property name="target" type="object" default="0"/>
 </objecttype>
</objecttypes>
