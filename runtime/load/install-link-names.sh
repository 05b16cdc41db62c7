#!/bin/sh
# Meson installs libobjcrt.so as a symbolic link. It has to be the script, given as $1, in $2.
set -eu
libdir=${DESTDIR:-}$2
rm -f "$libdir/libobjcrt.so"
install -m 644 "$1" "$libdir/libobjcrt.so"
mkdir -p "$libdir/objcrt"
# In a folder of its own, so that -lobjc means GCC's runtime unless pkg-config names that folder.
echo 'INPUT(-lobjcrt)' >"$libdir/objcrt/libobjc.so"
