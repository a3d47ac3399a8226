#!/usr/bin/env bash
# Packs the C library with all that it needs: a zip for Windows, or a tarball for Linux.
# Usage: package.sh linux|windows, from the repository's root. It prints the package's path.
set -euo pipefail
platform=$1
here=$PWD/client_sdk/c/standalone
work=$PWD/build/standalone
out=$work/$platform
version=$(sed -n 's/^project(camdirector VERSION \([^ ]*\).*/\1/p' CMakeLists.txt)
name=camdirector-c-$version-$platform-$(uname -m)
[[ $platform == linux ]] || name=camdirector-c-$version-windows-x86_64
stage=$out/$name
built=$out/camdirector/client_sdk/c

build() {
  cmake -S . -B "$out/camdirector" -G Ninja --toolchain "$here/$platform.cmake" --log-level=WARNING \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE="-O2 -DNDEBUG" \
    -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON -DCAMDIRECTOR_SERVER=OFF -DCAMDIRECTOR_INSTALL=OFF \
    -DProtobuf_INCLUDE_DIR="$work/sources/protobuf/src" -DProtobuf_LIBRARY="$out/protobuf/libprotobuf.a" \
    -DCMAKE_IGNORE_PREFIX_PATH=/usr/local "$@" >/dev/null
  cmake --build "$out/camdirector" --target camdirector_c --parallel "$(getconf _NPROCESSORS_ONLN)"
}

# Takes a name, a version, and the file with the copyright and licence.
notice() {
  echo "$1 $2" >>"$stage/notices/VERSIONS.txt"
  cp "$3" "$stage/notices/$1.txt"
}
source_notice() {
  notice "$1" "$(dpkg-parsechangelog -l "$work/sources/$1/debian/changelog" -S Version)" "$work/sources/$1/$2"
}
package_notice() { notice "$1" "$(dpkg-query -W -f '${Version}' "$2")" "/usr/share/doc/$2/copyright"; }

pack_linux() {
  build
  cp -P "$built"/libcamdirector.so* "$stage/lib"
  package=$PWD/build/packages/$name.tar.gz
  tar -C "$out" --owner=0 --group=0 -czf "$package" "$name"
}

pack_windows() {
  build -DBoost_NO_BOOST_CMAKE=ON -DBoost_INCLUDE_DIR="$out/include" \
    -DOPENSSL_ROOT_DIR="$out/openssl" -DOPENSSL_USE_STATIC_LIBS=ON \
    -DZLIB_INCLUDE_DIR=/usr/x86_64-w64-mingw32/include -DZLIB_LIBRARY=/usr/x86_64-w64-mingw32/lib/libz.a
  install -D -t "$stage/bin" "$built/camdirector.dll"
  cp "$built"/{camdirector.def,libcamdirector.dll.a} "$stage/lib"
  lld-link -machine:x64 -def:"$built/camdirector.def" -out:"$stage/lib/camdirector.lib"
  source_notice openssl LICENSE.txt
  package_notice zlib libz-mingw-w64-dev
  package_notice mingw-w64 mingw-w64-common
  package_notice gcc gcc-mingw-w64-base
  package=$PWD/build/packages/$name.zip
  (cd "$out" && cmake -E tar cf "$package" --format=zip "$name")
}

{
  "$here/dependencies.sh" "$work" "$platform"
  rm -rf "$stage" && mkdir -p build/packages "$stage"/{lib,notices}
  cp -r client_sdk/c/include "$here/README.txt" "$stage"
  cp -r examples/c "$stage/examples"
  source_notice protobuf LICENSE
  echo "boost $(dpkg-query -W -f '${Version}' libboost1.81-dev), whose licence asks for no notice in binaries" \
    >>"$stage/notices/VERSIONS.txt"
  "pack_$platform"
} >&2
echo "$package"
