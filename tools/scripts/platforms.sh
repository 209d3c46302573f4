# shellcheck shell=bash
# Builds for other platforms than this machine's own. It goes after setup.sh.

# Unpacks Debian's libraries for AArch64, which leaves the machine's own packages as they are.
make_aarch64_root() {
  # shellcheck disable=SC2154
  local place=$root/build/aarch64-root package link
  [[ -d $place ]] && return
  say "fetching the libraries for AArch64"
  local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
    -o "Dir::State=$place.apt" -o Dir::State::status=/dev/null -o "Dir::Cache=$place.apt")
  mkdir -p "$place.apt"/{lists,archives}/partial
  "${apt[@]}" update 2>/dev/null || say "some of the package lists could not be fetched"
  # shellcheck disable=SC2046
  quietly "${apt[@]}" install -y --download-only --no-install-recommends catch2 libstdc++-12-dev \
    $(packages_for 2 build | grep -e '-dev$' | grep -v xbyak)
  for package in "$place.apt"/archives/*.deb; do dpkg-deb --extract "$package" "$place.apt/root"; done
  find "$place.apt/root" -lname '/*' | while read -r link; do
    ln -sfnr "$place.apt/root$(readlink "$link")" "$link"
  done
  mv "$place.apt/root" "$place"
  rm -r "$place.apt"
}

# configure_aarch64 FOLDER [CMAKE OPTIONS...]
configure_aarch64() {
  install_packages arm
  make_aarch64_root
  configure_lightly "$@" --toolchain "$root/tools/scripts/aarch64.cmake"
}

# configure_current FOLDER [CMAKE OPTIONS...]
# Clang, with conda-forge's newest libraries. Only cgif and Minizip, which it lacks, are the system's.
configure_current() {
  local place=$root/build/current-libraries
  install_packages sanitize
  install_from_conda_forge "$place" catch2 cli11 libabseil libboost-devel libhwy libmd libpng \
    libsqlite nlohmann_json pybind11-global sqlitecpp xbyak zlib
  configure_lightly "$@" -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_PREFIX_PATH="$place" \
    -DHASHLIFE_LINK_ARCHIVES=OFF -DCMAKE_{EXE,MODULE}_LINKER_FLAGS="-L$place/lib -Wl,-rpath,$place/lib"
}
