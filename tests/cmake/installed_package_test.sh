#!/usr/bin/env bash
# installed_package_test.sh BUILD EXAMPLES [CMAKE OPTION]...
# The examples build against an installation that was moved, and draw what the geometry says.
set -euo pipefail
build=$1 examples=$2
shift 2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

expect() {
  [[ $2 == "$3" ]] || { echo "$1: got '$2', expected '$3'" >&2 && exit 1; }
}

cmake --install "$build" --prefix "$work/first" >/dev/null
mv first moved
cp -r "$examples" source
cmake -S source -B build -DCMAKE_PREFIX_PATH="$work/moved" "$@"
cmake --build build

# The centre of pixel (320, 240) has the weights 0.2503, 0.2523 and 0.4974 of 255.
build/triangle
expect "the triangle's middle" "$(od -An -tu1 -j $((15 + 3 * (240 * 640 + 320))) -N3 triangle.ppm | xargs)" "64 64 127"

# Each way, the weights are 1, 2 and 1 quarters. The square's top row keeps three of them.
expect "the blurred row" "$(build/blur | xargs)" "0 3 9 12 12 9 3 0"

# Twenty times the centre of each pixel.
if [[ -x $build/glsl_tests ]]; then
  expect "the gradient in GLSL" "$(build/gradient | xargs)" "10 30 50 70"
fi

# A framed square fills nine tenths of each side.
printf 'v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n' >square.obj
expect "the square's share" "$(build/coverage square.obj)" 0.81

# The nearer square slides away from the middle of the picture.
expect "the two squares" "$(build/two_squares | xargs)" "1 4.0 0 5.0"

expect "the installed program" "$(moved/bin/rastrum render square.obj --size=3x2 --format=rgba --output=- | wc -c)" 24
expect "the man page" "$(zgrep -c 'fB.*\\-\\-turntable' moved/share/man/man1/rastrum.1.gz)" 1

# shellcheck source=/dev/null
source moved/share/bash-completion/completions/rastrum
COMP_WORDS=(rastrum render --skip) COMP_CWORD=2
_rastrum
expect "completion" "${COMPREPLY[*]}" --skip-existing

if [[ -x $build/gl_client ]]; then
  expect "the installed driver" "$(DISPLAY='' moved/bin/rastrum run "$build/gl_client")" rastrum
  expect "vendor files that every program would find" "$(find moved -path '*glvnd*')" ""
fi
