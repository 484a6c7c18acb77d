"""Runs a sample as its user would."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

SAMPLES = Path(__file__).resolve().parents[2] / "samples"


@dataclass
class Program:
    command: list[str]
    devices: list[str]
    scratch: Path

    def start(self, arguments: tuple[object, ...], variables: dict[str, str]) -> subprocess.CompletedProcess[str]:
        command, environment = [*self.command, *map(str, arguments)], os.environ | variables
        return subprocess.run(
            command, env=environment, cwd=self.scratch, capture_output=True, encoding="utf-8", timeout=600, check=False
        )

    def output(self, *arguments: object, **variables: str) -> str:
        result = self.start(arguments, variables)
        assert result.returncode == 0, f"{result.args} failed:\n{result.stdout}{result.stderr}"
        return result.stdout

    def refuses(self, *arguments: object, saying: str) -> None:
        result = self.start(arguments, {})
        assert result.returncode == 1 and saying in result.stderr, f"{result.args} did not say {saying!r}: {result}"
