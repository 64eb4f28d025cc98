uses = [layers['formats'], layers['render'], gtk_dep, adwaita_dep]

sources = files(
  'cg-job.c',
  'cg-pane.c',
  'cg-session.c',
  'cg-target-menu.c',
  'cg-view-actions.c',
  'cg-widgets.c',
  'graph/cg-camera.c',
  'graph/cg-graph-canvas.c',
  'graph/cg-graph-page.c',
  'panes/cg-call-list.c',
  'panes/cg-function-list.c',
  'panes/cg-summary.c',
  'table/cg-cell-content.c',
  'table/cg-cell.c',
  'table/cg-slots.c',
  'table/cg-table.c',
)

app_library = static_library('callgaze-app', sources, resources,
  c_args: strict_warnings,
  dependencies: uses,
)
# Linked whole, as nothing refers to the resources by name.
app_dep = declare_dependency(link_whole: app_library, dependencies: uses)

callgaze = executable('callgaze', 'main.c',
  c_args: strict_warnings,
  dependencies: app_dep,
  install: true,
)
