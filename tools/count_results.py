#!/usr/bin/env python3
"""Sums up a meson test log by test case, since one meson test is a program with many cases."""
import json
import re
import sys

CASE_COUNT = re.compile(r"^(?:\[  PASSED  \]|Ran) (\d+) test", re.MULTILINE)


def main(log_path: str) -> None:
    passed = failed = 0
    with open(log_path, encoding="utf-8") as log:
        for line in log:
            program = json.loads(line)
            if program["result"] == "OK":
                counts = CASE_COUNT.findall(program["stdout"] + program.get("stderr", ""))
                passed += sum(map(int, counts)) if counts else 1
            elif program["result"] != "SKIP":
                failed += 1
    print(f"{passed} passed, {failed} failed")


if __name__ == "__main__":
    main(sys.argv[1])
