<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="org.callgaze.Callgaze" path="/org/callgaze/Callgaze/">
    <key name="window-size" type="(ii)">
      <default>(1400, 900)</default>
      <summary>The width and height of a new window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether a new window is maximized</summary>
    </key>
    <key name="list-share" type="d">
      <range min="0.0" max="1.0"/>
      <default>0.33</default>
      <summary>The share of the width that the function list takes</summary>
    </key>
    <key name="calls-height" type="i">
      <range min="0" max="10000"/>
      <default>164</default>
      <summary>The height of the lists of callers and callees</summary>
    </key>
    <key name="list-shown" type="a{sb}">
      <default>{}</default>
      <summary>For each page on which the user has chosen: whether the function list is shown</summary>
    </key>
    <key name="calls-shown" type="a{sb}">
      <default>{}</default>
      <summary>For each page on which the user has chosen: whether the callers and callees are shown</summary>
    </key>
    <key name="recent-commands" type="as">
      <default>[]</default>
      <summary>What was last recorded, each as JSON, the latest first</summary>
    </key>
    <key name="style" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>'system'</default>
      <summary>Whether the window is light or dark, or follows the system</summary>
    </key>
  </schema>
</schemalist>
