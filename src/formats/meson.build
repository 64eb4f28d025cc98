uses = [layers['analysis'], layers['code'], archive_dep, expat_dep, json_dep, yajl_dep]

sources = files(
  'cg-document.c',
  'cg-loader.c',
  'cg-profile-merge.c',
  'cg-reader.c',
)

subdir('callgrind')
subdir('document')
subdir('folded')
subdir('hpctoolkit')
subdir('io')
subdir('json')
subdir('logs')
subdir('perf')
subdir('perf-script')
subdir('perfsuite')
subdir('pprof')
subdir('stacks')
