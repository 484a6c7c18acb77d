# shellcheck shell=bash
# Installs what the native build and its tests need, and puts it in the environment.

setup_native() {
  conda_install_file toolchain "$root/environment.yml"
  # Headers only, apart from NVRTC, which compiles without a GPU. gemmi carries pocketfft.
  conda_install headers --no-deps cuda-cudart-dev_linux-64=13.0.96 cuda-crt-dev_linux-64=13.0.88 \
    cuda-cccl_linux-64=13.0.85 cuda-nvrtc-dev=13.0.88 cuda-nvrtc=13.0.88 libcufft-dev=12.0.0.61 \
    libcublas-dev=13.1.0.3 gemmi=0.7.5
  # The build makes the copies that Tercet ships from these, with patchelf.
  conda_install blas --no-deps clblast=1.5.2 'openblas=0.3.34=pthreads*' patchelf=0.19
  debian_install debian libclc-19 libvkfft-dev/bookworm-backports
  debian_source zlib
  # PoCL brings another LLVM, so it has a prefix of its own. Versions 7.0 and 7.1 miscompile barriers.
  conda_install opencl pocl-cpu=6.0 ocl-icd=2.3.4
  conda_install cfitsio cfitsio=4.6.4

  export PATH=$deps/toolchain/bin:$PATH
  export CCACHE_DIR=$deps/ccache CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1
}

# Lets the programs that follow find PoCL and NVRTC. A driver or toolkit on the system stays visible.
use_test_drivers() {
  local libraries=$deps/test-drivers/lib vendors=$deps/test-drivers/vendors icd
  mkdir -p "$libraries" "$vendors"
  ln -sf "$deps/opencl/lib/libOpenCL.so.1" "$deps"/headers/lib/libnvrtc{.so.13,-builtins.so.13.0} "$libraries"
  for icd in /etc/OpenCL/vendors/*.icd "$deps/opencl/etc/OpenCL/vendors/pocl.icd"; do
    if [[ -f $icd ]]; then ln -sf "$icd" "$vendors"; fi
  done
  export LD_LIBRARY_PATH=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$libraries OCL_ICD_VENDORS=$vendors
}

make_test_locale() {
  debian_install locale-sources locales
  mkdir -p "$deps/locales"
  I18NPATH=$deps/locale-sources/usr/share/i18n localedef -i de_DE -f UTF-8 "$deps/locales/de_DE.UTF-8"
}

# A locale with a decimal comma, for the tests that switch to it.
use_test_locale() {
  once locales de_DE.UTF-8 make_test_locale
  export LOCPATH=$deps/locales:/usr/lib/locale
}
