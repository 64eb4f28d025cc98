executable('frames', 'frames.c', dependencies: driver_dep)
executable('timers', 'timers.c', dependencies: record_dep)
