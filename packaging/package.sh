# shellcheck shell=bash disable=SC2154
# `./run package`. Sourced by `run`, whose `need`, `qt_packages` and `here` it uses.
[[ ${1:-} != package ]] || shift # given no arguments, `source` hands on those of `run`
need python3 python3-venv ca-certificates git
if [[ " $* " != *" --lock "* ]]; then
  # PyInstaller needs Python as a shared library, which Debian's own keeps in a package apart.
  [[ $(python3 -c 'import sys; print(sys.base_prefix)') != /usr ]] || need libpython3-dev
  # The package's dependencies and the notices of its libraries are read from what is installed here.
  need "${qt_packages[@]}" libwayland-{client0,cursor0,egl1} libpq5 binutils dpkg-dev xz-utils
fi
[[ " $* " != *" --check "* ]] || need appstream debootstrap desktop-file-utils nsis xdotool xvfb
exec python3 -B "$here/packaging/package.py" "$@"
