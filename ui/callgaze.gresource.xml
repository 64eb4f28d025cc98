<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/callgaze/Callgaze">
    <file preprocess="xml-stripblanks">code-page.ui</file>
    <file preprocess="xml-stripblanks">comparison-bar.ui</file>
    <file preprocess="xml-stripblanks">counters-page.ui</file>
    <file preprocess="xml-stripblanks">editor.ui</file>
    <file preprocess="xml-stripblanks">function-list.ui</file>
    <file preprocess="xml-stripblanks">graph-canvas.ui</file>
    <file preprocess="xml-stripblanks">graph-page.ui</file>
    <file preprocess="xml-stripblanks">line-list.ui</file>
    <file preprocess="xml-stripblanks">main-menu.ui</file>
    <file preprocess="xml-stripblanks">notes-panel.ui</file>
    <file preprocess="xml-stripblanks">parts-panel.ui</file>
    <file preprocess="xml-stripblanks">profile-view.ui</file>
    <file preprocess="xml-stripblanks">remark-bar.ui</file>
    <file preprocess="xml-stripblanks">run-panel.ui</file>
    <file preprocess="xml-stripblanks">shortcuts.ui</file>
    <file preprocess="xml-stripblanks">source-page.ui</file>
    <file preprocess="xml-stripblanks">start-page.ui</file>
    <file preprocess="xml-stripblanks">summary.ui</file>
    <file preprocess="xml-stripblanks">table.ui</file>
    <file preprocess="xml-stripblanks">tile-canvas.ui</file>
    <file preprocess="xml-stripblanks">tile-page.ui</file>
    <file preprocess="xml-stripblanks">tour-bar.ui</file>
    <file preprocess="xml-stripblanks">tree-page.ui</file>
    <file preprocess="xml-stripblanks">views-panel.ui</file>
    <file preprocess="xml-stripblanks">warning-bar.ui</file>
    <file preprocess="xml-stripblanks">window.ui</file>
    <file>icons/scalable/apps/org.callgaze.Callgaze.svg</file>
    <file>style.css</file>
  </gresource>
</gresources>
