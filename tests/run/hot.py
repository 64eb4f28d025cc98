"""For test-record-command.c: hot.py END"""
import ctypes
import os
import sys
import time


def grind():
    total = 0
    for i in range(1000000):
        total += i * i
    return total


end = sys.argv[1]
grind()
if end == "daemon" and os.fork() == 0:
    os.setsid()
    if os.fork() == 0:
        open("ready", "w").close()
        time.sleep(30)
        open("survived", "w").close()
    os._exit(0)
if end == "daemon":
    time.sleep(30)
open("ready", "w").close()
if end == "crash":
    ctypes.string_at(0)
if end == "_exit":
    os._exit(4)
while end == "never":
    grind()
print("done")
sys.exit(3)
