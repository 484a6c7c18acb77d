"""Runs clang-tidy on the build's own sources, and skips each file that has passed with the same inputs before.

Usage: tidy.py BUILD_FOLDER [PART_OF_A_PATH]...
"""

import functools
import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TIDY = str(ROOT / ".deps" / "tidy" / "bin" / "clang-tidy")
PASSED = ROOT / ".deps" / "tidy-passed"


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@functools.cache
def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def inputs_by_object(build: Path) -> dict[str, list[str]]:
    """The files that each object was compiled from, as Ninja recorded them."""
    blocks = output_of("ninja", "-C", build, "-t", "deps").strip().split("\n\n")
    return {block.split(": ")[0]: [line.strip() for line in block.splitlines()[1:]] for block in blocks}


def main(build: Path, wanted: list[str]) -> int:
    inputs = inputs_by_object(build)
    settings = [output_of(TIDY, "--version"), *map(digest, sorted(ROOT.glob("[!.]*/.clang-tidy")))]
    settings.append(digest(ROOT / ".clang-tidy"))

    def passes(entry: dict[str, str]) -> bool:
        files = [build / name for name in inputs[os.path.relpath(build / entry["output"], build)]]
        key = [entry["command"].replace(str(ROOT), ""), *settings, *map(digest, files)]
        stamp = PASSED / hashlib.sha256("\n".join(key).encode()).hexdigest()
        if stamp.exists():
            return True
        command = [TIDY, "--quiet", "-p", str(build), entry["file"]]
        result = subprocess.run(command, check=False, capture_output=True, text=True)
        if result.returncode == 0:
            stamp.touch()
        else:
            print(shlex.join(command), result.stdout or result.stderr, sep="\n", flush=True)
        return result.returncode == 0

    listed = output_of("git", "-C", ROOT, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    own = {str(ROOT / name) for name in listed.split("\0")}
    entries = {
        entry["file"]: entry
        for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8"))
        if entry["file"] in own and any(part in entry["file"] for part in wanted or [""])
    }
    PASSED.mkdir(exist_ok=True)
    with ThreadPoolExecutor(int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", len(os.sched_getaffinity(0))))) as pool:
        results = list(pool.map(passes, entries.values()))
    print(f"clang-tidy: {sum(results)} of {len(results)} files are clean")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:]))
