"""Reads every method and property of docs/library.md. Takes cycle-two-entries and a new folder."""
import os
import sys

import gi

gi.require_version("Callgaze", "1")
from gi.repository import Callgaze, Gio, GLib

os.mkdir(sys.argv[2])
os.chdir(sys.argv[2])


def names(items):
    return [item.props.name for item in items]


def figures(item):
    return item.props.self_cost, item.props.inclusive_cost, item.props.calls


def fails(function, *arguments):
    try:
        function(*arguments)
    except GLib.Error:
        return True
    return False


def write(name, text):
    with open(name, "w", encoding="utf-8") as file:
        file.write(text)
    return name


# A list outlives its profile.
functions = Callgaze.Profile.open(sys.argv[1]).get_functions()
assert isinstance(functions, Gio.ListModel)
assert names(functions) == ["main", "pong", "leaf", "ping", "rec"]
ping = functions[3]
assert figures(ping) == (40, 100, 2) and not ping.props.exact
assert (ping.props.file, ping.props.object, ping.props.location) == ("demo.c", "", "demo.c")
assert isinstance(ping.props.cycle, Callgaze.Cycle) and functions[0].props.cycle is None

entry, inner = sorted(ping.list_callers(), key=lambda call: call.props.name)
assert (entry.props.caller.props.name, entry.props.callee.props.name) == ("main", "ping")
assert figures(entry) == (Callgaze.COST_UNKNOWN, 300, 1)
assert inner.props.inclusive_cost == Callgaze.COST_UNKNOWN
assert names(functions[0].list_callees())[0] == "ping"

profile = Callgaze.Profile.open(sys.argv[1])
(cycle,) = profile.get_cycles()
assert names(cycle.props.members) == ["pong", "ping"] and figures(cycle) == (160, 400, 2)
(main,) = profile.get_tree().props.children
assert main.props.estimated and main.props.function.props.name == "main"

path = write("two.callgrind", "events: Ir Dr\npart: 1\nfn=a\n1 1 20\ntotals: 1 20\n"
             "part: 2\nevents: Ir Dr\nfn=a\n1 2 40\nfn=b\n1 4 1\ntotals: 6 41\n")
profile = Callgaze.Profile.open(path)
assert profile.props.format == "callgrind" and profile.dup_warnings() == []
assert names(profile.get_events()) == names(profile.props.events) == ["Ir", "Dr"]
event = profile.get_events()[1].props
assert (event.title, event.kind, event.unit) == ("Data reads", "summed", "count")
assert (event.scale, event.formula) == (1, None)
assert [part.props.selected for part in profile.get_parts()] == [True, True]
assert len({part.props.label for part in profile.props.parts}) == 2

b, a = profile.get_functions()
assert profile.dup_costs(a, False).get_costs() == [3, 60]
profile.select_event("Dr")
profile.select_parts([1])
assert [figures(function)[0] for function in profile.get_functions()] == [40, 1]
assert profile.dup_costs(None, True).get_costs() == [6, 41] and a.props.self_cost == 3
assert fails(profile.select_event, "Nope") and fails(profile.select_parts, [2])

profile.add_note(b, "Σημείωση")
assert fails(profile.save, path)
profile.save("two.callgaze")
(note,) = Callgaze.Profile.open("two.callgaze").dup_notes()
assert (note.dup_subject(), note.get_text()) == ("b", "Σημείωση")
Callgaze.Profile.open(path).save("two.callgaze")
assert len(Callgaze.Profile.open("two.callgaze~").dup_notes()) == 1

assert fails(Callgaze.Profile.open, write("empty", ""))
assert Callgaze.Profile.open(write("odd", "events: Ir\nfn=a\n1 1\ntotals: 5\n")).dup_warnings()
