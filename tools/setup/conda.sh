# shellcheck shell=bash
# Installs conda-forge packages under .deps.

micromamba_release=https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0/micromamba-linux-64

download_micromamba() {
  /usr/lib/apt/apt-helper download-file "$micromamba_release" "$deps/micromamba" ||
    die "could not download micromamba: put micromamba, mamba or conda on PATH and run this again"
  chmod +x "$deps/micromamba"
}

conda_run() {
  local program
  if ! program=$(command -v micromamba || command -v mamba || command -v conda); then
    once micromamba "$micromamba_release" download_micromamba
    program=$deps/micromamba
  fi
  MAMBA_ROOT_PREFIX=$deps/mamba "$program" "$@" >&2
}

# conda_install NAME [OPTION...] PACKAGE...
conda_install() {
  local name=$1
  shift
  once "$name" "$*" conda_run create --yes --prefix "$deps/$name" --override-channels --channel conda-forge "$@"
}

# conda_install_file NAME FILE
conda_install_file() {
  once "$1" "$(<"$2")" conda_run env create --yes --prefix "$deps/$1" --file "$2"
}
