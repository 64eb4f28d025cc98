<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/callgaze/Callgaze">
    <file preprocess="xml-stripblanks">call-list.ui</file>
    <file preprocess="xml-stripblanks">chart-canvas.ui</file>
    <file preprocess="xml-stripblanks">code-page.ui</file>
    <file preprocess="xml-stripblanks">comparison-bar.ui</file>
    <file preprocess="xml-stripblanks">counters-page.ui</file>
    <file preprocess="xml-stripblanks">duration-summary.ui</file>
    <file preprocess="xml-stripblanks">editor.ui</file>
    <file preprocess="xml-stripblanks">filter-bar.ui</file>
    <file preprocess="xml-stripblanks">finder.ui</file>
    <file preprocess="xml-stripblanks">finding-row.ui</file>
    <file preprocess="xml-stripblanks">function-list.ui</file>
    <file preprocess="xml-stripblanks">graph-canvas.ui</file>
    <file preprocess="xml-stripblanks">graph-page.ui</file>
    <file preprocess="xml-stripblanks">growth-page.ui</file>
    <file preprocess="xml-stripblanks">heap-canvas.ui</file>
    <file preprocess="xml-stripblanks">heap-strip.ui</file>
    <file preprocess="xml-stripblanks">label-panel.ui</file>
    <file preprocess="xml-stripblanks">legend-button.ui</file>
    <file preprocess="xml-stripblanks">line-list.ui</file>
    <file preprocess="xml-stripblanks">main-menu.ui</file>
    <file preprocess="xml-stripblanks">notes-panel.ui</file>
    <file preprocess="xml-stripblanks">overview-page.ui</file>
    <file preprocess="xml-stripblanks">part-spread.ui</file>
    <file preprocess="xml-stripblanks">parts-panel.ui</file>
    <file preprocess="xml-stripblanks">profile-view.ui</file>
    <file preprocess="xml-stripblanks">recipe-picker.ui</file>
    <file preprocess="xml-stripblanks">record-dialog.ui</file>
    <file preprocess="xml-stripblanks">record-form.ui</file>
    <file preprocess="xml-stripblanks">remark-bar.ui</file>
    <file preprocess="xml-stripblanks">run-panel.ui</file>
    <file preprocess="xml-stripblanks">source-page.ui</file>
    <file preprocess="xml-stripblanks">start-page.ui</file>
    <file preprocess="xml-stripblanks">strip-canvas.ui</file>
    <file preprocess="xml-stripblanks">summary.ui</file>
    <file preprocess="xml-stripblanks">table.ui</file>
    <file preprocess="xml-stripblanks">tile-canvas.ui</file>
    <file preprocess="xml-stripblanks">tile-page.ui</file>
    <file preprocess="xml-stripblanks">time-strip.ui</file>
    <file preprocess="xml-stripblanks">timeline-page.ui</file>
    <file preprocess="xml-stripblanks">tour-bar.ui</file>
    <file preprocess="xml-stripblanks">tree-page.ui</file>
    <file preprocess="xml-stripblanks">views-panel.ui</file>
    <file preprocess="xml-stripblanks">warning-bar.ui</file>
    <file preprocess="xml-stripblanks">window.ui</file>
    <file>overview.css</file>
    <file>style.css</file>
    <file alias="icons/scalable/actions/cg-calls-pane-symbolic.svg">icons/cg-calls-pane-symbolic.svg</file>
    <file alias="icons/scalable/actions/cg-code-symbolic.svg">icons/cg-code-symbolic.svg</file>
    <file alias="icons/scalable/actions/cg-counters-symbolic.svg">icons/cg-counters-symbolic.svg</file>
    <file alias="icons/scalable/actions/cg-filter-symbolic.svg">icons/cg-filter-symbolic.svg</file>
    <file alias="icons/scalable/actions/cg-flame-symbolic.svg">icons/cg-flame-symbolic.svg</file>
    <file alias="icons/scalable/actions/cg-graph-symbolic.svg">icons/cg-graph-symbolic.svg</file>
    <file alias="icons/scalable/actions/cg-growth-symbolic.svg">icons/cg-growth-symbolic.svg</file>
    <file alias="icons/scalable/actions/cg-list-pane-symbolic.svg">icons/cg-list-pane-symbolic.svg</file>
    <file alias="icons/scalable/actions/cg-map-symbolic.svg">icons/cg-map-symbolic.svg</file>
    <file alias="icons/scalable/actions/cg-overview-symbolic.svg">icons/cg-overview-symbolic.svg</file>
    <file alias="icons/scalable/actions/cg-source-symbolic.svg">icons/cg-source-symbolic.svg</file>
    <file alias="icons/scalable/actions/cg-timeline-symbolic.svg">icons/cg-timeline-symbolic.svg</file>
    <file alias="icons/scalable/actions/cg-tree-symbolic.svg">icons/cg-tree-symbolic.svg</file>
    <file>icons/scalable/apps/org.callgaze.Callgaze.svg</file>
  </gresource>
</gresources>
