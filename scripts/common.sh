# shellcheck shell=bash
# What the other scripts share. They keep standard output for the program that they run.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)}

# packages_for PURPOSE...: prints what packages.txt lists for these purposes.
packages_for() {
  local purpose package
  while read -r purpose package; do
    if [[ " $* " == *" $purpose "* ]]; then echo "$package"; fi
  done <"$root/scripts/packages.txt"
}

# install_packages PURPOSE...: installs those of them that the system lacks.
install_packages() {
  local package wanted missing=() as_root=()
  read -r -a wanted <<<"$(packages_for "$@" | xargs)"

  if ! command -v apt-get >/dev/null; then
    [[ -x $build/rastrum ]] || echo "This system has no apt-get. Install its equivalents of: ${wanted[*]}" >&2
    return
  fi
  for package in "${wanted[@]}"; do
    dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Installing ${missing[*]}" >&2
  if ((EUID != 0)); then as_root=(sudo); fi
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# configure [CMAKE OPTION]...: prepares the usual build folder.
configure() {
  local generator=()
  [[ -f $build/CMakeCache.txt ]] || generator=(-G Ninja)
  cmake -S "$root" -B "$build" "${generator[@]}" --log-level=WARNING "$@" >&2
}

# compile TARGET: builds it there.
compile() {
  cmake --build "$build" --parallel "$jobs" --target "$1" >&2
}

# compile_preset PRESET TARGET [CMAKE OPTION]...: builds it in build-PRESET, as CMakePresets.json says.
compile_preset() {
  cmake -S "$root" --preset "$1" --log-level=WARNING "${@:3}" >&2
  build=$root/build-$1 compile "$2"
}

# check_python FILE...: runs ruff and mypy, from the root.
# Debian 12 has no ruff, so it comes from conda-forge or PyPI into the build folder.
check_python() {
  local version=0.16.9
  local tools=$build/ruff-$version
  if [[ -x $tools/bin/ruff ]]; then
    :
  elif command -v micromamba >/dev/null; then
    micromamba create --quiet --yes --prefix "$tools" --channel conda-forge "ruff=$version" >&2
  else
    python3 -m venv "$tools" && "$tools/bin/pip" install --quiet "ruff==$version" >&2
  fi
  "$tools/bin/ruff" check --quiet "$@" && "$tools/bin/ruff" format --quiet --diff "$@" &&
    PATH=/usr/bin:$PATH mypy --no-error-summary "$@"
}
