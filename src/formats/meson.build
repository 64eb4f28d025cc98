uses = [layers['analysis'], layers['code'], archive_dep, expat_dep, json_dep, yajl_dep, zstd_dep]

sources = files(run_command(find_sources, meson.current_source_dir(), '*.c', check: true).stdout().split())
