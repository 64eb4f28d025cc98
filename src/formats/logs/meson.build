sources += files(
  'cg-log.c',
  'cg-plearn.c',
  'cg-tflite-blocks.c',
  'cg-tflite-proto.c',
  'cg-tflite-text.c',
)
