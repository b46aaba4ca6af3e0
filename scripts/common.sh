# shellcheck shell=bash
# What the other scripts share. They keep standard output for the program that they run.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

# install_packages PURPOSE...: installs what packages.txt lists for these purposes and the system lacks.
install_packages() {
  local purpose package wanted=() missing=() as_root=()
  while read -r purpose package; do
    if [[ " $* " == *" $purpose "* ]]; then wanted+=("$package"); fi
  done <"$root/scripts/packages.txt"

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

# configure [CMAKE OPTION]...
configure() {
  local generator=()
  [[ -f $build/CMakeCache.txt ]] || generator=(-G Ninja)
  cmake -S "$root" -B "$build" "${generator[@]}" --log-level=WARNING "$@" >&2
}

# compile TARGET
compile() {
  cmake --build "$build" --parallel "$(nproc)" --target "$1" >&2
}
