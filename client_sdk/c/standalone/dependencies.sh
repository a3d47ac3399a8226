#!/usr/bin/env bash
# Builds the static libraries that the standalone C library carries, from Debian's sources.
# Usage: dependencies.sh FOLDER linux|windows. Delete FOLDER to take newer sources.
set -euo pipefail
here=$(realpath "$(dirname "$0")")
mkdir -p "$1/$2" "$1/sources/apt/lists/partial"
sources=$(realpath "$1/sources")
out=$(realpath "$1/$2")
platform=$2
jobs=$(getconf _NPROCESSORS_ONLN)

# Lists of its own leave the system's apt as it is, and need no root.
APT=(-o "Dir::Etc::SourceList=$sources/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null
  -o "Dir::State::Lists=$sources/apt/lists" -o "Dir::Cache=$sources/apt" -o "APT::Sandbox::User=$(id -un)")

# Unpacks the newest version of a source package that the system's mirrors can deliver.
fetch() {
  [[ ! -d $sources/$1 ]] || return 0
  local version
  # shellcheck disable=SC2016  # apt fills these in
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' |
    sort -u >"$sources/apt/sources.list"
  apt-get "${APT[@]}" update -qq
  for version in $(apt-cache "${APT[@]}" showsrc "$1" | sed -n 's/^Version: //p' | sort -urV); do
    rm -rf "$sources/download" && mkdir "$sources/download"
    if (cd "$sources/download" && apt-get "${APT[@]}" source -qq "$1=$version" >/dev/null); then
      mv "$sources/download/$1"-*/ "$sources/$1"
      return
    fi
    echo "Your mirror lists $1 $version but does not have it, so an older one is tried." >&2
  done
  echo "No source of $1 could be fetched. Run apt-get update, and try again." >&2
  exit 1
}

build_protobuf() {
  fetch protobuf
  cmake -S "$sources/protobuf" -B "$out/protobuf" -G Ninja --toolchain "$here/$platform.cmake" \
    --log-level=WARNING -DCMAKE_BUILD_TYPE=MinSizeRel -DCMAKE_POSITION_INDEPENDENT_CODE=ON \
    -DCMAKE_CXX_COMPILER_LAUNCHER=ccache -Dprotobuf_BUILD_TESTS=OFF -Dprotobuf_WITH_ZLIB=OFF \
    -Dprotobuf_BUILD_PROTOC_BINARIES=OFF -Dprotobuf_INSTALL=OFF >/dev/null
  cmake --build "$out/protobuf" --target libprotobuf --parallel "$jobs"
}

# It reads no config file and loads no module, since on Windows any user could plant one at the
# paths that OpenSSL looks in. It does not clean up at exit, when a thread may have died in it.
build_openssl() {
  [[ ! -f $out/openssl/lib/libssl.a ]] || return 0
  fetch openssl
  mkdir -p "$out/openssl-build" && cd "$out/openssl-build"
  CC="ccache x86_64-w64-mingw32-gcc-posix" AR=x86_64-w64-mingw32-ar RANLIB=x86_64-w64-mingw32-ranlib \
    "$sources/openssl/Configure" mingw64 --prefix="$out/openssl" --libdir=lib -Os -w \
    no-shared no-tests no-autoload-config no-dso no-module no-engine no-atexit \
    no-legacy no-cmp no-cms no-ct no-dtls no-srp no-ts no-ui-console >/dev/null
  make -s -j "$jobs" build_libs
  make -s install_dev >/dev/null
}

build_protobuf
if [[ $platform == windows ]]; then
  # Boost's headers are portable, but the rest of /usr/include must stay out of a cross build.
  mkdir -p "$out/include" && ln -sfn /usr/include/boost "$out/include/boost"
  build_openssl
fi
