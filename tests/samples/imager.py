"""The cube against a sum in double precision over the same array and sky, placed by the cube's own header."""

import cmath
import itertools
import math
import random

from formats import read_fits
from program import Program

LATITUDE = math.radians(-27)
STATIONS = [cmath.rect(20 * n, 2.4 * n) for n in range(1, 21)]
HOUR_ANGLES = [math.radians(degrees) for degrees in range(-35, 36, 10)]
SOURCES = [(0, 0, 1), (0.01, 0.015, 0.6), (-0.02, -0.005, 0.3)]


def ground_direction(l: float, m: float, declination: float, hour_angle: float) -> complex:
    """The east and north parts of the unit vector to a place in the sky."""
    n = math.sqrt(1 - l * l - m * m)
    polar = m * math.cos(declination) + n * math.sin(declination)
    turned = complex(n * math.cos(declination) - m * math.sin(declination), l) * cmath.rect(1, -hour_angle)
    return complex(turned.imag, polar * math.cos(LATITUDE) - turned.real * math.sin(LATITUDE))


def brightness(header: dict[str, str], x: int, y: int, channel: int) -> float:
    def offset(axis: int, index: int) -> float:
        return (index + 1 - float(header[f"CRPIX{axis}"])) * float(header[f"CDELT{axis}"])

    wavenumber = 2 * math.pi * (float(header["CRVAL3"]) + offset(3, channel)) / 299_792_458
    declination = math.radians(float(header["CRVAL2"]))
    baselines = [q - p for p, q in itertools.combinations(STATIONS, 2)]
    total = 0.0
    for hour_angle, (l, m, flux) in itertools.product(HOUR_ANGLES, SOURCES):
        pixel = ground_direction(math.radians(offset(1, x)), math.radians(offset(2, y)), declination, hour_angle)
        apart = pixel - ground_direction(l, m, declination, hour_angle)
        total += flux * sum(math.cos(wavenumber * (apart * each.conjugate()).real) for each in baselines)
    return total / len(baselines) / len(HOUR_ANGLES)


def check(program: Program) -> None:
    def cube(devices: str, amplitude_error: float, phase_error: float) -> tuple[dict[str, str], list[float]]:
        # CFITSIO would take the brackets for a filter, were the name not kept from its parser.
        program.output("cube[1].fits", devices, amplitude_error, phase_error)
        return read_fits(program.scratch / "cube[1].fits")

    def at(values: list[float], x: int, y: int, channel: int) -> float:
        return values[(channel * 128 + y) * 128 + x]

    header, ideal = cube(",".join(program.devices), 0, 0)
    assert [header[f"CTYPE{axis}"] for axis in (1, 2, 3)] == ["RA---SIN", "DEC--SIN", "FREQ"]
    across = random.Random(1)
    places = [(64, 64, 0), (44, 94, 1), (104, 54, 2)]
    places += [(across.randrange(128), y, channel) for y in range(0, 128, 5) for channel in range(3)]
    worst = max(abs(at(ideal, *place) - brightness(header, *place)) for place in places)
    print(f"worst error {worst:.1e} Jy")
    assert worst < 1e-4

    # Phase errors of s radians leave exp(-s^2) of a source, give or take 0.03 with these 160 draws.
    corrupted = [cube(device, 0.05, 30)[1] for device in program.devices]
    assert abs(at(corrupted[0], 64, 64, 0) / at(ideal, 64, 64, 0) - math.exp(-math.radians(30) ** 2)) < 0.08
    assert all(max(values) - min(values) < 1e-4 for values in zip(*corrupted, strict=True))

    program.refuses("cube.fits", "emulator", "0,1", 0, saying="not a number: 0,1")
