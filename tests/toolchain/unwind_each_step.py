"""Run in gdb, stopped in take_every_path(). Prints a backtrace, as a line of JSON, the first time
that each instruction of the messengers and of the program's trampoline runs."""
import json
import os

import gdb


class Probe(gdb.Breakpoint):
    seen = False

    def stop(self):
        if not self.seen:
            self.seen = True
            frame, names = gdb.newest_frame(), []
            while frame:
                names.append(frame.name())
                frame = frame.older()
            print(json.dumps(names))
        return False


def probe_each_instruction(start, size):
    for instruction in gdb.newest_frame().architecture().disassemble(start, start + size - 1):
        Probe(f"*{instruction['addr']}", internal=True)


gdb.execute("set language c")
for name, size in json.loads(os.environ["FUNCTION_SIZES"]).items():
    probe_each_instruction(int(gdb.parse_and_eval(f"(long) &{name}")), size)
probe_each_instruction(int(gdb.parse_and_eval("(long) trampoline")), 11)
gdb.execute("continue")
