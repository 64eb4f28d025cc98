executable('frames', 'frames.c', dependencies: driver_dep)
