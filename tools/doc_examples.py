"""Turns the cpp, csharp or java blocks of Markdown pages into GoogleTest, NUnit or JUnit tests.

Usage: doc_examples.py LANGUAGE FOLDER PAGE...

- A block is statements. It sees an open device `gpu`, and the page's earlier blocks in its language.
- A block that declares its own `gpu` starts afresh, and later blocks go on from it.
- A program (`int main()`, a Java class with `main`) stands alone, and so do tests (`TEST`, `[Test]`, `@Test`), as
  methods or as a class.
- `#include`, `using` and `import` lines, and C# type declarations, are moved to where the language wants them.
- A fence marked `compile-only`, after its language, is not run.
- A fence of any language marked `file=NAME` is saved under that name in FOLDER/run, where the tests run.
"""

import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

FENCE = re.compile(r"^( *)(`{3,})([^`\n]*)\n(.*?)^\1\2 *$", re.MULTILINE | re.DOTALL)
TESTS = re.compile(r"^\s*(TEST(_F)?\(|\[Test\b|@Test\b)", re.MULTILINE)
PROGRAM = re.compile(r"^int main\(|\bstatic void main\(", re.MULTILINE)
OWN_DEVICE = re.compile(r"^\S.*\b(auto|var|Device) gpu =", re.MULTILINE)
CLASS = re.compile(r"^(?:\w+ )*class (\w+)", re.MULTILINE)
IMPORT = re.compile(r"^(?:#include .*|import .*;|using (?:static )?[A-Z][\w.]*;)", re.MULTILINE)
CSHARP_TYPE = re.compile(
    r"^(?:\[.*\]\n)*(?:\w+ )*(?:struct|record|class|enum) \w+(?:.*[;}](?: *//.*)?$|(?s:.*?)^})", re.MULTILINE
)

Kind = Literal["statements", "program", "tests"]


def never_run(code: str) -> str:
    if TESTS.search(code):
        return re.sub(r"\[Test\]|@Test\b", "", code).replace("TEST(", "TEST(DISABLED_")
    return f"if (false) {{ {code}}}"


@dataclass
class Block:
    line: int
    marks: list[str]
    code: str


@dataclass
class Example:
    """Blocks that are compiled together."""

    page: Path
    kind: Kind
    blocks: list[Block] = field(default_factory=list)

    @property
    def name(self) -> str:
        return re.sub(r"\W", "_", f"page_{self.page.stem}_line_{self.blocks[0].line}")

    def take(self, pattern: re.Pattern[str]) -> list[str]:
        """Removes and returns what matches. The other lines keep their numbers."""
        found = [match for block in self.blocks for match in pattern.findall(block.code)]
        for block in self.blocks:
            block.code = pattern.sub(lambda match: "\n" * match[0].count("\n"), block.code)
        return found

    def code(self) -> str:
        """Each block is on the same lines as in its page."""
        text = ""
        for block in self.blocks:
            text += "\n" * (block.line - 1 - text.count("\n"))
            text += never_run(block.code) if "compile-only" in block.marks else block.code
        return text

    def located_code(self) -> str:
        return f'\n#line 1 "{self.page}"\n{self.code()}\n'


def blocks_of(page: Path) -> Iterator[Block]:
    text = page.read_text(encoding="utf-8")
    for fence in FENCE.finditer(text):
        yield Block(text.count("\n", 0, fence.start(4)) + 1, fence[3].split(), textwrap.dedent(fence[4]))


def examples_of(page: Path, language: str) -> list[Example]:
    examples: list[Example] = []
    statements = None
    for block in blocks_of(page):
        if block.marks[:1] != [language]:
            continue
        if TESTS.search(block.code) or PROGRAM.search(block.code):
            examples.append(Example(page, "tests" if TESTS.search(block.code) else "program", [block]))
            continue
        if statements is None or OWN_DEVICE.search(block.code):
            statements = Example(page, "statements")
            examples.append(statements)
        statements.blocks.append(block)
    return examples


def cpp_files(examples: list[Example]) -> dict[str, str]:
    text = "".join(f"{line}\n" for example in examples for line in example.take(IMPORT))
    for example in examples:
        code, test = example.located_code(), f"TEST(Docs, {example.name})"
        if example.kind == "statements":
            code = f"{test} {{ auto gpu = tercet::Device::open(); {{{code}}} gpu.synchronize(); }}"
        elif example.kind == "program":
            # Only the real main may leave out its return.
            code = f"{code.replace('int main(', 'auto main(')}{test} {{ main(); }}"
        text += f"namespace {example.name} {{ {code} }}\n"
    return {"examples.cpp": text}


def csharp_files(examples: list[Example]) -> dict[str, str]:
    files = {}
    for example in examples:
        imports = example.take(IMPORT)
        if "using Tercet;" not in imports:
            imports.append("using Tercet;")
        types = example.take(CSHARP_TYPE) if example.kind == "statements" else []
        code = example.located_code()
        if example.kind == "statements":
            code = f"public class Page : OnDevice {{ [Test] public async Task Runs() {{{code}}} }}"
        elif not CLASS.search(code):
            code = f"public class Page {{{code}}}"
        files[f"{example.name}.cs"] = "\n".join([*dict.fromkeys(imports), f"namespace {example.name};", *types, code])
    return files


JAVA_IMPORTS = (
    "import dev.tercet.*; import static dev.tercet.ElementType.*; import java.nio.*; import java.nio.file.*; "
    "import java.time.*; import java.util.*; import java.util.concurrent.*; import org.junit.jupiter.api.*; "
    "import static org.junit.jupiter.api.Assertions.*;"
)


def java_files(examples: list[Example]) -> dict[str, str]:
    files = {}
    for example in examples:
        imports, code = "".join(example.take(IMPORT)), example.code()
        declared = None if example.kind == "statements" else CLASS.search(code)
        if example.kind != "program":
            imports += JAVA_IMPORTS
        if declared is None:
            body = f"@Test void runs() throws Exception {{{code}}}" if example.kind == "statements" else code
            code = f"class Page extends docs.OnDevice {{{body}}}"
        elif example.kind == "program":
            call = f"{declared[1]}.main(new String[0]);"
            code += f"class Page {{ @org.junit.jupiter.api.Test void runs() throws Exception {{ {call} }} }}"
        files[f"{example.name}/{declared[1] if declared else 'Page'}.java"] = f"package {example.name}; {imports}{code}"
    return files


WRITERS: dict[str, Callable[[list[Example]], dict[str, str]]] = {
    "cpp": cpp_files,
    "csharp": csharp_files,
    "java": java_files,
}


def main(language: str, folder: Path, pages: list[Path]) -> None:
    files = WRITERS[language]([example for page in pages for example in examples_of(page, language)])
    for page in pages:
        for block in blocks_of(page):
            files |= {f"run/{mark[5:]}": block.code for mark in block.marks if mark.startswith("file=")}
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "run").mkdir(parents=True)
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) < 3 or sys.argv[1] not in WRITERS:
        sys.exit(__doc__)
    main(sys.argv[1], Path(sys.argv[2]), [Path(page).resolve() for page in sys.argv[3:]])
