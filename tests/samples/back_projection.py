"""The reconstruction against the phantom itself, which the sample knows only by its projections."""

import cmath
import math

from formats import read_png
from program import Program

SIZE = 256

# Density, half axes, centre, and tilt in degrees.
ELLIPSES = [
    (1, 0.69, 0.92, 0, 0),
    (-0.8, 0.6624, 0.874, -0.0184j, 0),
    (-0.2, 0.11, 0.31, 0.22, -18),
    (-0.2, 0.16, 0.41, -0.22, 18),
    (0.1, 0.21, 0.25, 0.35j, 0),
    (0.1, 0.046, 0.046, 0.1j, 0),
    (0.1, 0.046, 0.046, -0.1j, 0),
    (0.1, 0.046, 0.023, -0.08 - 0.605j, 0),
    (0.1, 0.023, 0.023, -0.606j, 0),
    (0.1, 0.023, 0.046, 0.06 - 0.605j, 0),
]


def grey(x: int, y: int) -> float:
    point = complex(2 * x + 1 - SIZE, SIZE - 2 * y - 1) / SIZE
    total = 0.0
    for density, a, b, centre, tilt in ELLIPSES:
        offset = (point - centre) * cmath.rect(1, -math.radians(tilt))
        total += density * (math.hypot(offset.real / a, offset.imag / b) <= 1)
    return 255 * total


def check(program: Program) -> None:
    phantom = {(x, y): grey(x, y) for x in range(SIZE) for y in range(SIZE)}
    # Edges are blurred and ring, and the space around the head is clipped to black.
    flat = [
        (x, y)
        for (x, y), value in phantom.items()
        if value > 1 and all(phantom[x + i, y + j] == value for i in (-2, 0, 2) for j in (-2, 0, 2))
    ]
    for device in program.devices:
        program.output("slice.png", TERCET_DEVICE=device)
        rows = read_png(program.scratch / "slice.png")
        errors = [rows[y][x] - phantom[x, y] for x, y in flat]
        bias, worst = sum(errors) / len(errors), max(map(abs, errors))
        overall = sum(abs(rows[y][x] - value) for (x, y), value in phantom.items()) / SIZE**2
        print(f"{device}: in grey levels, bias {bias:.2f}, worst {worst:.1f} away from edges, mean {overall:.2f}")
        assert abs(bias) < 0.3 and worst < 20 and overall < 3.5
