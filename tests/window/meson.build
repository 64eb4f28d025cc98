plain_tests += files(
  'test-render.c',
)
window_tests += files(
  'test-window.c',
  'test-window-code.c',
  'test-window-compare.c',
  'test-window-parts.c',
  'test-window-trees.c',
  'test-window-walk.c',
)
