#!/usr/bin/env bash
# usage: tools/arm64-sysroot.sh FOLDER PACKAGE...
# Unpacks Debian's arm64 packages in FOLDER, and names it in FOLDER/sysroot.ini for tools/arm64.ini.
# apt keeps its lists in there too, so the system gains no architecture and loses no package.
set -euo pipefail

sysroot=$(realpath -m "$1")
shift
[[ ! -f $sysroot/sysroot.ini ]] || exit 0

echo "arm64: unpacking in $sysroot: $*"
mkdir -p "$sysroot/apt/lists/partial"
cd "$sysroot/apt"
apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Acquire::Languages=none
    -o "Dir::State=$PWD" -o Dir::State::status=/dev/null -o "Dir::Cache=$PWD"
    -o "APT::Sandbox::User=$(id -un)")
"${apt[@]}" update
"${apt[@]}" download "$@"
for package in *.deb; do
    dpkg-deb --extract "$package" "$sysroot"
done
cd "$sysroot"
rm -r apt
printf "[constants]\nsysroot = '%s'\n" "$sysroot" >sysroot.ini
