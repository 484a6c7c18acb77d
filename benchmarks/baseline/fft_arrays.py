"""Prints the nanoseconds that the faster of CuPy and PyTorch takes for a batched FFT from one array into another."""

import importlib
import importlib.util
import statistics
import sys
import time
from collections.abc import Callable


def median_nanoseconds(work: Callable[[], object]) -> int:
    work()
    times = []
    for _ in range(5):
        start = time.perf_counter_ns()
        work()
        times.append(time.perf_counter_ns() - start)
    return int(statistics.median(times))


def main(batch: int, length: int) -> None:
    numpy = importlib.import_module("numpy")
    signal = numpy.ones((batch, length), numpy.complex64)
    spectrum = numpy.ones_like(signal)
    times = []
    if importlib.util.find_spec("cupy"):
        cupy = importlib.import_module("cupy")
        times.append(median_nanoseconds(lambda: cupy.fft.fft(cupy.asarray(signal)).get(out=spectrum)))
    if importlib.util.find_spec("torch"):
        torch = importlib.import_module("torch")
        source, destination = torch.from_numpy(signal), torch.from_numpy(spectrum)
        times.append(median_nanoseconds(lambda: destination.copy_(torch.fft.fft(source.cuda()))))
    if times:
        print(min(times))


main(int(sys.argv[1]), int(sys.argv[2]))
