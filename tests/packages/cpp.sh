# shellcheck shell=bash

# build_app FOLDER [OPTION]...
build_app() {
  quietly cmake -S . -B "$1" -G Ninja "${@:2}"
  quietly cmake --build "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
}

test_cpp_package() {
  local name prefix="$work/Zoë's libraries" compiler
  name=tercet-$(version)-linux-x64
  tar --extract --file "$dist/$name.tar.gz" --directory "$work"
  mv "$work/$name" "$prefix"
  check_package "$dist/$name.tar.gz" "$prefix"
  expect_output "the tool" emulator:strict bare "$prefix/bin/tercet" devices

  new_project cpp
  # The system's compiler is older than the one that built the package.
  compiler=$(PATH=/usr/bin command -v g++ || command -v x86_64-conda-linux-gnu-g++)
  build_app build "-DCMAKE_CXX_COMPILER=$compiler" "-DCMAKE_PREFIX_PATH=$prefix"
  expect_main_job "find_package, with $compiler" bare build/app
  TERCET_DEVICE=opencl expect_main_job "the same on OpenCL" build/app
  expect_failure "an unsupported platform" x86-64 cmake -S . -B other -G Ninja "-DCMAKE_CXX_COMPILER=$compiler" \
    "-DCMAKE_PREFIX_PATH=$prefix" -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64
}

test_git_package() {
  git init --quiet --initial-branch=main "$work/tercet"
  (cd "$root" && project_files | tar --create --null --ignore-failed-read --files-from=-) | tar --extract -C "$work/tercet"
  git -C "$work/tercet" add --all
  git -C "$work/tercet" -c user.name=test -c user.email= commit --quiet --no-gpg-sign --message "The working tree"

  new_project cpp
  CCACHE_BASEDIR=$work build_app from-git "-DTERCET_URL=file://$work/tercet" \
    -DCMAKE_DISABLE_FIND_PACKAGE_{SWIG,Java,GTest}=ON -DCMAKE_CXX_COMPILER_LAUNCHER=ccache \
    "-DCMAKE_C_COMPILER=$(cmake_setting CMAKE_C_COMPILER)" "-DCMAKE_CXX_COMPILER=$(cmake_setting CMAKE_CXX_COMPILER)" \
    "-DCMAKE_PREFIX_PATH=$(cmake_setting CMAKE_PREFIX_PATH);$deps/blas"
  expect_main_job "FetchContent from a git URL" bare from-git/app
}
