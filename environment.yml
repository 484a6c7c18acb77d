# The build toolchain. ./dev installs it into .deps/toolchain.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx_linux-64=14.4
  - sysroot_linux-64=2.28
  - llvmdev=19.1.7
  - clangdev=19.1.7
  - zlib=1.3
  - zstd-static=1.5.7
  - cmake=4.4
  - ninja=1.13
  - ccache=4.14
  - swig=4.5.1
  - gtest=1.18
  - nlohmann_json=3.12
  - xxhash=0.8.3
  - opencl-headers=2025.06.13
  - libpng=1.6
  - shellcheck=0.11
  - python=3.11
  - mypy=2.3
