"""Rewrites the table and the chart of docs/performance.md from the output of `./dev bench`.

Usage: bench_report.py LOG
"""

import html
import math
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"
COLOURS = {"C++": "#1f77b4", "C#": "#9467bd", "Java": "#ff7f0e"}
HEADER = re.compile(r"(C\+\+|C#|Java) +device +size ")
ROW = re.compile(
    r"(\w+) +(cuda|opencl) +(.{13}\S*) +(\S.*?) +(\d+\.\d\d) +(\d+\.\d\d) +(?:\d+\.\d +)?(\d+\.\d\d)x(?: +([\d.]+))?"
)


@dataclass
class Row:
    work: str
    size: str
    baseline: str
    target: float
    microseconds: tuple[float, float]  # The baseline's and Tercet's, from the first language.
    ratios: dict[str, float] = field(default_factory=dict)


def read_rows(log: str) -> list[Row]:
    rows: dict[tuple[str, str, str], Row] = {}
    language = ""
    for line in log.splitlines():
        if header := HEADER.match(line):
            language = header[1]
        elif found := ROW.match(line):
            work, _, size, baseline, theirs, ours, ratio, target = found.groups()
            row = Row(work, size.strip(), baseline, float(target or 0), (float(theirs), float(ours)))
            rows.setdefault((work, row.size, baseline), row).ratios[language] = float(ratio)
    return list(rows.values())


def duration(microseconds: float) -> str:
    return f"{microseconds:.3g} µs" if microseconds < 999.5 else f"{microseconds / 1000:.3g} ms"


def ratio_cell(row: Row, language: str) -> str:
    if language not in row.ratios:
        return ""
    ratio = row.ratios[language]
    text = f"{ratio:.2f}" if ratio < 10 else f"{ratio:.0f}"
    return f"**{text}**" if ratio < row.target else text


def table(rows: list[Row]) -> str:
    lines = [f"| Work | Size | Baseline | Its time | Tercet's | {' | '.join(COLOURS)} | Target |", "|---" * 3 + "|--:" * 6 + "|"]
    for row in rows:
        cells = [row.work.replace("_", " "), row.size, row.baseline, *map(duration, row.microseconds)]
        cells += [*(ratio_cell(row, language) for language in COLOURS), f"{row.target:g}" if row.target else ""]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)


def chart(rows: list[Row]) -> str:
    """A line for each work and baseline, with a dot for each size and language, on a logarithmic axis."""
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(f"{row.work.replace('_', ' ')} / {row.baseline}", []).append(row)
    height = 60 + 18 * len(groups)

    def x(ratio: float) -> str:
        return f"{470 + 80 * math.log2(min(max(ratio, 0.25), 16)):.0f}"

    parts = [f'<rect width="820" height="{height}" fill="white"/>']
    for tick, label in {0.25: "≤¼", 0.5: "½", 1: "1", 2: "2", 4: "4", 8: "8", 16: "≥16"}.items():
        parts.append(f'<path d="M{x(tick)} 44V{height}" stroke="{"black" if tick == 1 else "#ddd"}"/>')
        parts.append(f'<text x="{x(tick)}" y="38" text-anchor="middle">{label}×</text>')
    for place, (language, colour) in enumerate(COLOURS.items()):
        parts.append(f'<text x="{20 + 60 * place}" y="20" fill="{colour}">● {language}</text>')
    parts.append('<text x="470" y="16" text-anchor="middle">slower ← Tercet against the baseline → faster</text>')
    for place, (name, members) in enumerate(groups.items()):
        y = 58 + 18 * place
        parts.append(f'<text x="296" y="{y + 4}" text-anchor="end">{html.escape(name)}</text>')
        for shift, (language, colour) in enumerate(COLOURS.items()):
            for ratio in (row.ratios[language] for row in members if language in row.ratios):
                parts.append(f'<circle cx="{x(ratio)}" cy="{y + 4 * shift - 4}" r="2.5" fill="{colour}"/>')
    start = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 820 {height}" font-family="sans-serif" font-size="12">'
    return "\n".join([start, *parts, "</svg>\n"])


def main(log: Path) -> None:
    rows = read_rows(log.read_text(encoding="utf-8"))
    if not rows:
        sys.exit(f"{log} has no measured rows")
    page = DOCS / "performance.md"
    old_table = re.compile(r"^\| Work \| Size \| Baseline \|.*(\n\|.*)*", re.MULTILINE)
    page.write_text(old_table.sub(lambda _: table(rows), page.read_text(encoding="utf-8")), encoding="utf-8")
    (DOCS / "images" / "performance.svg").write_text(chart(rows), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
