executable('frames', 'frames.c', dependencies: driver_dep)
executable('timers', 'timers.c', dependencies: record_dep)
executable('bare-json', 'bare-json.c', dependencies: yajl_dep)
executable('empty-window', 'empty-window.c', dependencies: adwaita_dep)
