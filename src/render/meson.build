uses = [layers['present'], layers['code'], pangocairo_dep]

sources = files(run_command(find_sources, meson.current_source_dir(), '*.c', check: true).stdout().split())
