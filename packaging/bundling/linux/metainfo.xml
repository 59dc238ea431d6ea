<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.memlens.Memlens</id>
  <!-- Of this file alone: software centres list nothing without it. -->
  <metadata_license>CC0-1.0</metadata_license>
  <name>Memlens</name>
  <summary>See, correct and verifiably erase what your AI agents remember</summary>
  <description>
    <p>
      Memlens shows what AI agents believe about people and projects. You correct or retire a
      belief, approve what is waiting, and forget things with a receipt that shows that no copy is
      left. It all lives in an encrypted vault on your own computer.
    </p>
  </description>
  <launchable type="desktop-id">memlens.desktop</launchable>
  <provides>
    <binary>memlens</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
