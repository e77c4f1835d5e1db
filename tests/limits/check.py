#!/usr/bin/env python3
"""Runs the command at each limit and just past it: check.py PATH_TO_SPLINELAY [PART_OF_A_NAME]

Each run has a cap on memory and on processor time, and the system ends one that passes either.
"""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from cases import GREEDY, LIMITS, Files

MOST_BYTES = 1 << 30
MOST_SECONDS = int(os.environ.get("MOST_SECONDS", "10"))


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))


def holds(splinelay: Path, name: str, files: Files, command: str, refusal: str | None) -> bool:
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as messages:
        for file_name, content in files.items():
            with open(Path(folder, file_name), "wb") as file:
                if isinstance(content, int):
                    file.truncate(content)
                else:
                    file.write(content.encode() if isinstance(content, str) else content)
        # Each thread reserves address space that it never uses.
        words = [str(splinelay), *command.split(), *([] if command.startswith("import") else ["--threads", "1"])]
        child = subprocess.Popen(words, cwd=folder, stdout=subprocess.DEVNULL, stderr=messages, preexec_fn=cap)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        messages.seek(0)
        said = messages.readline().strip()
    is_right = child.returncode == 0 if refusal is None else child.returncode in (1, 2) and refusal in said
    seconds = usage.ru_utime + usage.ru_stime
    if not is_right:
        print(f"FAILED {name}: expected {refusal or 'success'}, got status {child.returncode}: {said[:300]}")
    elif seconds > 0.25:
        print(f"{name}: {seconds:.1f} s, {usage.ru_maxrss >> 10} MiB")
    return is_right


def main() -> None:
    splinelay, wanted = Path(sys.argv[1]).resolve(), "".join(sys.argv[2:])
    results = []
    for limit in (limit for limit in LIMITS if wanted in limit.name):
        tries = [(limit.most, None)] * limit.tries_most + [(limit.most + limit.step, limit.refusal)]
        for count, refusal in tries:
            results.append(holds(splinelay, f"{limit.name}, {count:,}", limit.make(count), limit.command, refusal))
    for name, (files, command, refusal) in GREEDY.items():
        if wanted in name:
            results.append(holds(splinelay, name, files, command, refusal))
    print(f"{sum(results)} of {len(results)} runs at limits were right")
    sys.exit(not (results and all(results)))


if __name__ == "__main__":
    main()
