"""Pixels of the picture against a plain Fourier sum of the same samples."""

import cmath
import math
import random
import wave
from pathlib import Path

from formats import read_png
from program import Program

WINDOW, HOP = 1024, 512


def write_wav(path: Path, width: int, *channels: list[float]) -> None:
    scale = 2 ** (8 * width - 1)
    with wave.open(str(path), "wb") as file:
        file.setparams((len(channels), width, 16000, 0, "NONE", ""))
        values = (round(value * scale) for frame in zip(*channels, strict=True) for value in frame)
        file.writeframes(b"".join(value.to_bytes(width, "little", signed=True) for value in values))


def grey(samples: list[float], frames: range, frequency: int) -> float:
    turns = (i / WINDOW for i in range(WINDOW))
    weights = [cmath.rect(math.sin(math.pi * turn) ** 2, -math.tau * turn * frequency) for turn in turns]
    pieces = (samples[frame * HOP : frame * HOP + WINDOW] for frame in frames)
    peak = max(abs(sum(weight * value for weight, value in zip(weights, piece))) for piece in pieces) * 4 / WINDOW
    return 255 * max(0, 1 + 20 * math.log10(peak) / 100)


def compare(program: Program, device: str, name: str, samples: list[float], frames_per_column: int) -> None:
    program.output(name, "picture.png", TERCET_DEVICE=device)
    rows = read_png(program.scratch / "picture.png")[::-1]
    width = math.ceil(len(samples) / HOP / frames_per_column)
    assert (len(rows), len(rows[0])) == (WINDOW // 2 + 1, width)
    # The ends, and both sides of the joint between two batches.
    for column in (0, 256 // frames_per_column - 1, 256 // frames_per_column, width - 1):
        frames = range(column * frames_per_column, (column + 1) * frames_per_column)
        for frequency in (*range(0, 513, 32), max(range(513), key=lambda each: rows[each][column])):
            found, expected = rows[frequency][column], grey(samples, frames, frequency)
            assert abs(found - expected) < 1, f"{name} on {device}: {found} at {column, frequency}, not {expected}"


def check(program: Program) -> None:
    noise = random.Random(1)
    sweep = [0.5 * math.sin(1e-6 * i * i) + noise.uniform(-0.2, 0.2) for i in range(1_100_000)]
    left, right = sweep[:140_000], sweep[-140_000:]
    write_wav(program.scratch / "long.wav", 2, sweep)
    write_wav(program.scratch / "Zoë in stereo.WAV", 3, left, right)
    for device in program.devices:
        compare(program, device, "long.wav", sweep, 2)
        compare(program, device, "Zoë in stereo.WAV", [(a + b) / 2 for a, b in zip(left, right)], 1)

    (program.scratch / "cut.wav").write_bytes((program.scratch / "long.wav").read_bytes()[:2044])
    program.refuses("cut.wav", "picture.png", saying="ends after 1000 of the 1100000 samples")
    program.refuses("picture.png", "other.png", saying="not a WAV file")
