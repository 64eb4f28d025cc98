plain_tests += files(
  'test-carry-over.c',
  'test-document.c',
  'test-saving.c',
)
window_tests += files(
  'test-window-files.c',
  'test-window-notes.c',
)
