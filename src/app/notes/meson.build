sources += files(
  'cg-editor.c',
  'cg-note-actions.c',
  'cg-note-editor.c',
  'cg-notes-panel.c',
  'cg-panel-row.c',
  'cg-tour-bar.c',
  'cg-view-editor.c',
  'cg-views-panel.c',
)
