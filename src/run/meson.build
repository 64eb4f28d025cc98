uses = [layers['formats'], layers['present']]

sources = files(run_command(find_sources, meson.current_source_dir(), '*.c', check: true).stdout().split())
