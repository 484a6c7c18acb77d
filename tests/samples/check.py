"""Runs a sample on each device, and compares what it gives with a result that was found without Tercet.

Usage: check.py SAMPLE DEVICE[,DEVICE]... COMMAND...
"""

import re
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import back_projection
import imager
import spark
import spectrogram
from program import SAMPLES, Program


def first_kernel(program: Program) -> None:
    for device in program.devices:
        output = program.output(TERCET_DEVICE=device)
        assert output.startswith(device.partition(":")[0]), output
        assert [float(value) for value in re.findall(r"[\d.]+", output.partition(": ")[2])] == [12, 24, 36, 48], output


def race_test(program: Program) -> None:
    output = program.output()
    assert re.search(r"data race.*reverse\.cl:[48]\b.*reverse\.cl:[48]\b", output), output


def demo(program: Program) -> None:
    """The photographs are crops of one picture, so their shift is known."""
    inputs = [SAMPLES / name for name in ("kernels/register.cl", "data/first.png", "data/second.png")]
    for device in program.devices:
        output = program.output(*inputs, "overlay.png", TERCET_DEVICE=device)
        assert "shift (57, -31)" in output, output


CHECKS: dict[str, Callable[[Program], None]] = {
    "back-projection": back_projection.check,
    "demo": demo,
    "first-kernel": first_kernel,
    "imager": imager.check,
    "race-test": race_test,
    "spark": spark.check,
    "spectrogram": spectrogram.check,
}

if __name__ == "__main__":
    if len(sys.argv) < 4 or sys.argv[1] not in CHECKS or not __debug__:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        CHECKS[sys.argv[1]](Program(sys.argv[3:], sys.argv[2].split(","), Path(scratch)))
    print(f"{sys.argv[1]} is right")
