#!/usr/bin/env python3
"""Prints each speed target beside what is measured, as a ratio within this one run."""
import argparse
import re
import statistics
import tempfile
import time
from pathlib import Path

import runtimes
import servers

NOISE = 1.05  # What a target of 1.0x allows.
FEWEST_REPETITIONS = 7

# (title, case, options, target): against the best of the other runtimes.
AGAINST_PEERS = [
    ("cached send", "send", {}, 1.0),
    ("class send", "class_send", {}, 1.0),
    ("super send", "super_send", {}, 1.0),
    ("send to nil", "nil_send", {}, 1.0),
    ("8 classes in turn", "eight_classes", {}, 1.0),
    ("512 x 64, scattered", "many_scattered", {}, 0.5),
    ("512 x 64, adjacent", "many_adjacent", {}, 1.0),
    ("alloc + init + release, glibc", "alloc", {}, 0.4),
    ("alloc + init + release, jemalloc", "alloc", {"jemalloc": True}, 0.6),
    ("retain + release", "retain_release", {}, 1.0),
    ("retain + autorelease", "autorelease", {}, 1.0),
    ("weak load", "weak_load", {}, 1.0),
    ("weak store", "weak_store", {}, 1.0),
    ("association get", "association_get", {}, 1.0),
    ("association set", "association_set", {}, 1.0),
    ("@synchronized", "synchronize", {}, 1.0),
    ("sel_registerName", "known_selector", {}, 1.0),
    ("bytes a class, 50,000 selectors", "class_memory_among_many", {}, 0.25),
    ("bytes a class, 20 selectors", "class_memory", {}, 0.25),
    ("making a class", "class_time", {}, 0.5),
    ("replacing a root method", "replace_method", {}, 1.0),
    ("adding a root method", "add_method", {}, 0.5),
    ("start-up, 10,000 classes", "start_up", {}, 1.0),
]

# (title, case, options, the case to compare with, target)
AGAINST_ITSELF = [
    ("cached send / bare call", "send", {}, "bare_call", 1.25),
    ("cached send / bare call and jump", "send", {}, "bare_jump", None),
    ("512 x 64, scattered / bare call", "many_scattered", {}, "bare_call", None),
    ("counted send / send", "counted_send", {}, "send", 4.0),
    ("one zone, 2 threads / no zone, 1", "zone_alloc", {"threads": 2}, "alloc", 1.5),
    ("2 threads / 1: bare call", "bare_call", {"threads": 2}, "bare_call", None),
    ("2 threads / 1: bare malloc + free", "bare_malloc", {"threads": 2}, "bare_malloc", None),
    *[(f"2 threads / 1: {title}", case, {"threads": 2}, case, 1.2)
      for title, case, options, _ in AGAINST_PEERS[7:17] if not options],
    ("100,000 classes / 10,000: time", "class_time", {"scale": 10}, "class_time", None),
    ("100,000 classes / 10,000: bytes", "class_memory", {"scale": 10}, "class_memory", None),
    ("1,000,000 selectors / 100,000", "new_selector", {"scale": 10}, "new_selector", None),
    ("10,000,000 objects / 1,000,000", "live_objects", {"scale": 10}, "live_objects", None),
]


def interleave(measurements, seconds, summarize=min):
    """Takes the measurements in turn, over and over, so that drift reaches all of them alike."""
    samples = []
    end = time.monotonic() + seconds
    while len(samples) < FEWEST_REPETITIONS or time.monotonic() < end:
        samples.append([measure() for measure in measurements])
    return [None if None in column else summarize(column) for column in zip(*samples)]


def print_heading(title, *columns):
    print(f"\n{title:<42}" + "".join(f"{name:>12}" for name in columns) + "   ratio  target")


def print_row(title, figures, target):
    """The first figure is compared with the least of the rest."""
    cells = ["-" if figure is None else f"{figure:,.{2 if figure < 100 else 0}f}"
             for figure in figures]
    verdict = ""
    others = [figure for figure in figures[1:] if figure is not None]
    if others:
        ratio = figures[0] / min(others)
        verdict = f"{ratio:7.2f}x"
        if target:
            missed = ratio > (NOISE if target == 1.0 else target)
            verdict += f"{target:7.2f}x" + ("  MISSED" if missed else "")
    print(f"{title:<42}" + "".join(f"{cell:>12}" for cell in cells) + verdict, flush=True)


def compare_runtimes(arguments, folder):
    flags = {"objcrt": runtimes.objcrt_flags(arguments.prefix), "gcc": runtimes.gcc_flags()}
    if arguments.libobjc2:
        flags["libobjc2"] = runtimes.libobjc2_flags(arguments.libobjc2.resolve())
    if arguments.objfw:
        flags["objfw"] = runtimes.objfw_flags(arguments.objfw.resolve())
    built = [runtimes.Runtime(name, flags[name], folder) for name in flags]

    print_heading("ns, against the best other runtime", *flags)
    for title, case, options, target in AGAINST_PEERS:
        if arguments.only.search(title):
            measurements = [lambda each=each: each.measure(case, **options) for each in built]
            print_row(title, interleave(measurements, arguments.seconds), target)

    print_heading("ns, objcrt against itself", "this", "that")
    for title, case, options, baseline, target in AGAINST_ITSELF:
        if arguments.only.search(title):
            measurements = [lambda: built[0].measure(case, **options),
                            lambda: built[0].measure(baseline)]
            print_row(title, interleave(measurements, arguments.seconds), target)


def compare_servers(arguments, folder):
    def compare(title, figure, target, **load):
        measurements = [lambda each=each: each.load(**load)[figure] for each in pair]
        print_row(title, interleave(measurements, arguments.seconds, statistics.median), target)

    pipelined = {"clients": 8, "pipeline": 64, "rounds": 500}
    with servers.running(arguments.prefix, arguments.generator, folder) as pair:
        print_heading("ns, send against INCR", "objcd", "redis")
        compare("server CPU, 8 clients, pipeline 64", "cpu", 0.5, **pipelined)
        for place, same_cpu in ("one CPU", True), ("two CPUs", False):
            for figure in "median", "p99":
                compare(f"round trip, {place}, {figure}", figure, 1.0,
                        clients=1, pipeline=1, rounds=5000, same_cpu=same_cpu)
        with pair[0].idle_connections(10000) as bytes_each:
            compare("server CPU, 10,000 idle beside", "cpu", 0.5, **pipelined)
            print_row("bytes an idle connection / 8 KiB", [bytes_each, 8192], 1.0)


def main():
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--prefix", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--generator", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--libobjc2", type=Path, metavar="PREFIX", help="an installed libobjc2")
    parser.add_argument("--objfw", type=Path, metavar="PREFIX", help="an installed ObjFW")
    parser.add_argument("--only", type=re.compile, default="", metavar="REGEX",
                        help="only rows whose title matches; 'socket' for those against Redis")
    parser.add_argument("--seconds", type=float, default=5,
                        help="how long to repeat each row (default: %(default)s)")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="objcd-bench-") as folder:
        if arguments.only.pattern != "socket":
            compare_runtimes(arguments, Path(folder))
        if arguments.only.search("socket"):
            compare_servers(arguments, Path(folder))


if __name__ == "__main__":
    main()
