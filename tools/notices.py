"""Prints the licences of the third-party code inside the packages, from the copies that ./dev installed."""

import json
import sys
from pathlib import Path

DEPS = Path(__file__).resolve().parent.parent / ".deps"


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def conda(prefix: str, package: str) -> str:
    (record,) = (DEPS / prefix / "conda-meta").glob(f"{package}-[0-9]*.json")
    folder = Path(json.loads(read(record))["extracted_package_dir"]) / "info/licenses"
    return "\n".join(read(path) for path in sorted(folder.rglob("*")) if path.is_file())


def debian(package: str) -> str:
    return read(DEPS / "debian/usr/share/doc" / package / "copyright")


def first_comment(path: str) -> str:
    return read(DEPS / path).partition("/*")[2].partition("*/")[0]


def notices() -> dict[str, str]:
    return {
        "LLVM": conda("toolchain", "llvmdev"),
        "Clang": conda("toolchain", "clangdev"),
        "libclc": debian("libclc-19"),
        "zlib": conda("toolchain", "zlib"),
        "MiniZip": first_comment("zlib/contrib/minizip/unzip.h"),
        "OpenBLAS": conda("blas", "openblas"),
        "CLBlast, modified: its symbols are renamed": conda("blas", "clblast"),
        "Zstandard": conda("toolchain", "zstd-static"),
        "GCC's runtime libraries": read(DEPS / "toolchain/share/licenses/libstdc++/RUNTIME.LIBRARY.EXCEPTION"),
        "JSON for Modern C++": conda("toolchain", "nlohmann_json"),
        "OpenCL headers": conda("toolchain", "opencl-headers"),
        "xxHash": conda("toolchain", "xxhash"),
        "pocketfft": first_comment("headers/include/gemmi/third_party/pocketfft_hdronly.h"),
        "VkFFT": debian("libvkfft-dev"),
    }


def main() -> None:
    print("Tercet's binaries hold code from these projects.")
    for name, licence in notices().items():
        if not licence.strip():
            sys.exit(f"the licence of {name} was not found")
        print(f"\n{'=' * 79}\n{name}\n{'=' * 79}\n\n{licence.strip()}")


if __name__ == "__main__":
    main()
