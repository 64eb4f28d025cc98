sources = files(
  'cg-activation.c',
  'cg-json-text.c',
  'cg-log.c',
  'cg-nodes.c',
  'cg-recorder.c',
  'cg-replacing.c',
  'cg-statistics.c',
  'cg-stored-zip.c',
  'cg-tflite.c',
  'cg-timing.c',
  'cg-unattended.c',
  'cg-writing.c',
)
record_sources = sources
threads_dep = dependency('threads')

record_library = shared_library('callgaze-record', sources,
  c_args: strict_warnings + ['-fno-plt', '-fno-tree-vectorize', '-ftls-model=initial-exec'],
  dependencies: threads_dep,
  gnu_symbol_visibility: 'hidden',
  include_directories: source_root,
  install: true,
  # Threads that end later still call into it.
  link_args: '-Wl,-z,nodelete',
  soversion: 0,
)
record_dep = declare_dependency(link_with: record_library, dependencies: threads_dep, include_directories: [source_root, '.'])

install_headers('callgaze-record.h')
import('pkgconfig').generate(record_library, description: 'Named timers that are written as a Callgaze document')
