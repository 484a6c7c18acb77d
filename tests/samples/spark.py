"""Crops at known places, registered in one process and on executors. Spark assigns the last device as its GPU."""

import re
import shutil

from formats import read_png, write_png
from program import SAMPLES, Program

SHIFTS = {"a.png": (0, 0), "b.png": (31, 7), "c, d.png": (120, 90), "e.PNG": (5, 100), "f.png": (77, 0)}


def register(program: Program, settings: dict[str, object]) -> tuple[dict[str, tuple[int, int]], set[str], set[str]]:
    """Each picture's shift, the devices used, and the executors used."""
    conf = shutil.copytree(SAMPLES / "java/spark/conf", program.scratch / "conf", dirs_exist_ok=True)
    with (conf / "spark-defaults.conf").open("a", encoding="utf-8") as file:
        file.writelines(f"spark.{key} {value}\n" for key, value in settings.items())
    output = program.output("reference.png", "crops [1]", SPARK_CONF_DIR=str(conf))
    assert "damaged.png: not a picture" in output, output
    found = re.findall(r"(.+): shift \((-?\d+), (-?\d+)\) on (\S+) in executor (\S+)", output)
    shifts = {name: (int(x), int(y)) for name, x, y, *_ in found}
    return shifts, {each[3] for each in found}, {each[4] for each in found}


def check(program: Program) -> None:
    rows, folder = read_png(SAMPLES / "data/first.png"), program.scratch / "crops [1]"
    write_png(program.scratch / "reference.png", rows)
    folder.mkdir()
    for name, (x, y) in SHIFTS.items():
        write_png(folder / name, [row[x : x + 256] for row in rows[y : y + 256]])
    (folder / "damaged.png").write_text("not a picture", encoding="utf-8")

    alone = register(program, {"master": "local[1]"})
    assert alone == (SHIFTS, {"emulator"}, {"driver"}), alone

    discovery = program.scratch / "find-gpus"
    discovery.write_text("""#!/bin/sh\necho '{"name": "gpu", "addresses": ["0"]}'\n""", encoding="utf-8")
    discovery.chmod(0o755)
    backend = program.devices[-1].partition(":")[0]
    settings: dict[str, object] = {f"{owner}.resource.gpu.amount": 1 for owner in ("worker", "executor", "task")}
    settings |= {"worker.resource.gpu.discoveryScript": discovery, "tercet.backend": backend}
    assigned = register(program, settings)
    assert assigned == (alone[0], {f"{backend}:0"}, {"0", "1"}), assigned
