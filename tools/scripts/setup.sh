# shellcheck shell=bash
# Installing and building, for the scripts in tools/. Nothing here reads standard input or writes
# to standard output, so those scripts can stand in a pipe.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

say() { printf 'hashlife: %s\n' "$*" >&2; }

# Prints one column of packages.txt for the named jobs.
packages_for() {
  local column=$1
  shift
  awk -v column="$column" -v jobs=" $* " -v machine="$(uname -m)" \
    'index(jobs, " " $1 " ") && (NF < 4 || $4 == machine) && $column != "-" && !seen[$column]++ { print $column }' \
    "$root/tools/scripts/packages.txt"
}

install_with_apt() {
  local package installed missing=() as_root=(env)
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n')
  for package in $(packages_for 2 "$@"); do
    [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  say "installing ${missing[*]}"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || {
      say "there is no sudo; as root, run: apt-get install ${missing[*]}"
      return 1
    }
    as_root=(sudo env)
  fi
  local apt=("${as_root[@]}" DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
  "${apt[@]}" update || say "the package lists could not be refreshed; trying the old ones"
  quietly "${apt[@]}" install -y --no-install-recommends "${missing[@]}"
}

install_with_brew() {
  local package missing=()
  for package in $(packages_for 3 "$@"); do
    [[ -e $(brew --prefix)/opt/$package ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  say "installing ${missing[*]}"
  brew install "${missing[@]}"
}

# Installs whatever the named jobs lack.
install_packages() {
  if command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; then
    install_with_apt "$@"
  elif command -v brew >/dev/null; then
    install_with_brew "$@"
  elif [[ ! -e $root/build/hashlife ]]; then
    say "this needs your system's equivalents of: $(packages_for 2 "$@" | xargs)"
  fi </dev/null >&2
}

# install_from_conda_forge FOLDER PACKAGE...: for what Debian 12 lacks.
install_from_conda_forge() {
  [[ -e $1/.complete ]] && return
  command -v micromamba >/dev/null || {
    say "this needs micromamba, to fetch from conda-forge: ${*:2}"
    return 1
  }
  say "installing ${*:2}"
  rm -rf "$1"
  quietly micromamba create -y -c conda-forge -p "$@" && touch "$1/.complete"
}

# Runs a command, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) || {
    printf '%s\n' "$output" >&2
    return 1
  }
}

# configure FOLDER [CMAKE OPTIONS...]
configure() {
  local folder=$1 generator=()
  shift
  if [[ ! -e $folder/CMakeCache.txt ]] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
  quietly cmake -S "$root" -B "$folder" ${generator[@]+"${generator[@]}"} "$@"
}

# configure_lightly FOLDER [CMAKE OPTIONS...]
# Assertions are on, and the optimisation is light, for a quicker build. CI builds only once, which
# is quickest with each target as one unit.
configure_lightly() {
  configure "$@" -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG="-O1 -gline-tables-only" \
    -DHASHLIFE_ONE_UNIT="${CI:-OFF}"
}

# configure_sanitized FOLDER SANITIZERS [CMAKE OPTIONS...]
configure_sanitized() {
  install_packages sanitize
  configure_lightly "$1" -DCMAKE_CXX_COMPILER=clang++-19 -DHASHLIFE_SANITIZE="$2" "${@:3}"
}

cores() { nproc 2>/dev/null || getconf _NPROCESSORS_ONLN; }

# build_program NAME JOB...: brings build/NAME up to date, with the packages of those jobs.
build_program() {
  local program=$1 && shift
  mkdir -p "$root/build"
  (
    # Two of these in one pipe take turns.
    if command -v flock >/dev/null; then flock 9; fi
    install_packages "$@"
    if [[ ! -e $root/build/$program ]]; then
      say "building, which takes a few minutes the first time"
      configure "$root/build"
    fi
    quietly cmake --build "$root/build" --target "$program" --parallel "$(cores)"
  ) 9>"$root/build/.lock"
}

# The viewer's tests and checkers. Building needs none of them.
install_node_modules() {
  command -v npm >/dev/null || install_packages node
  local viewer=$root/tools/viewer
  [[ $viewer/node_modules/.package-lock.json -nt $viewer/package-lock.json ]] && return
  say "installing the npm packages in tools/viewer/package.json"
  (cd "$viewer" && quietly npm ci)
}

# The interpreter that sees the system's Python packages; another may come first on PATH.
system_python() {
  if [[ -e /etc/debian_version ]]; then echo /usr/bin/python3; else command -v python3; fi
}
