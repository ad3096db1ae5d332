<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.9" name="props" tilewidth="16" tileheight="16" columns="0" objectalignment="top" tilerendersize="grid" fillmode="preserve-aspect-fit">
 <tile id="4" class="chest" x="16" y="0" width="16" height="12">
  <image width="64" height="16" source="art/props.png"/>
 </tile>
</tileset>
