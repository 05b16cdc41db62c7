#!/usr/bin/env bash
# Builds Debian packages of the working tree in build/package, and checks them with lintian.
set -euo pipefail
cd "$(dirname "$0")/.."

# The latest commit signs and dates the packages.
maintainer=$(git log -1 --format='%an <%ae>')
date=$(git log -1 --format=%cD)
version=$(sed -n "s/^  version: '\(.*\)',$/\1/p" meson.build)

# Debian's tools want debian/ at the top of the source, and write beside it, so they get a copy.
source=build/package/objcd-$version
rm -rf build/package
mkdir -p "$source"
git ls-files -z --cached --others --exclude-standard |
    tar --create --null --files-from - --ignore-failed-read | tar --extract --directory "$source"
cd "$source"
mv tools/debian debian

control=$(<debian/control)
echo "${control/@MAINTAINER@/"$maintainer"}" >debian/control
cat /usr/share/doc/libjemalloc-dev/copyright >>debian/copyright
cat >debian/changelog <<TEXT
objcd ($version) unstable; urgency=medium

  * Release $version.

 -- $maintainer  $date
TEXT

dpkg-buildpackage --build=binary --no-sign
lintian --allow-root --fail-on error,warning ../*.changes
echo "package: to install them all, run: sudo apt-get install ./build/package/*.deb"
