sources += files(
  'cg-event-menu.c',
  'cg-formula-editor.c',
)
