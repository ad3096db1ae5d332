<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="72" columns="8">
 <image source="tiles.png" width="128" height="144"/>
 <tile id="48">
  <objectgroup draworder="index" id="2"><object id="1" x="3" y="4" width="10" height="10"><ellipse/></object></objectgroup>
  <animation><frame tileid="48" duration="260"/><frame tileid="49" duration="260"/><frame tileid="50" duration="260"/><frame tileid="49" duration="260"/></animation>
 </tile>
 <tile id="51">
  <objectgroup draworder="index" id="2"><object id="1" x="2" y="2" width="12" height="12"><ellipse/></object></objectgroup>
 </tile>
 <tile id="53">
  <objectgroup draworder="index" id="2"><object id="1" x="2" y="2" width="12" height="12"><ellipse/></object></objectgroup>
 </tile>
 <tile id="54">
  <animation><frame tileid="54" duration="500"/><frame tileid="55" duration="500"/></animation>
 </tile>
</tileset>
