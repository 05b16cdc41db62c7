#!/usr/bin/env bash
# Starts objcd on a private socket, calls it from several processes, and shows a cache at work.
set -euo pipefail

build=$(realpath "${1:?usage: tools/demo.sh BUILD_DIR}")
PATH=$build/daemon:$build/client:$PATH
folder=$(mktemp -d /tmp/objcd-demo.XXXXXX) # Short, to fit a socket's address.
export OBJCD_SOCKET=$folder/socket

finish() {
    [[ -z ${daemon:-} ]] || { kill "$daemon" 2>/dev/null && wait "$daemon"; } || true
    rm -rf "$folder"
}
trap finish EXIT

say() {
    printf '\n# %s\n' "$*"
}

show() {
    echo "\$ $*"
    "$@"
}

say "A daemon, with a class that clang compiled from examples/counter/counter.m."
echo "\$ objcd --load $1/examples/counter.so &"
objcd --load "$build/examples/counter.so" &
daemon=$!
objcctl --wait 30 info >/dev/null
show objcctl describe Counter

say "An object with a name, which every process can reach."
show objcctl new Counter --as hits
show objcctl send @hits add: 5

say "A selector's first send misses, and fills a bucket of the class's method cache."
show objcctl cache dump Counter

say "More selectors fill more buckets, and the table grows."
objcctl shell >/dev/null <<'SCRIPT'
c = [[Counter alloc] initWithValue:10]
[c increment]; [c decrement]; [c subtract:3]; [c isZero]; [c setValue:1]; [c value]; [c reset]
[c hash]; [c isEqual:c]; [c isProxy]; [c superclass]; [c isMemberOfClass:Counter]
SCRIPT
show objcctl cache dump Counter
show objcctl cache stats Counter

say "Four processes send increment 2,500 times each, all at once."
show objcctl cache reset
printf '[@hits increment]\n%.0s' {1..2500} >"$folder/script"
senders=()
for _ in 1 2 3 4; do
    objcctl shell "$folder/script" >/dev/null &
    senders+=($!)
done
for sender in "${senders[@]}"; do
    wait "$sender"
done

say "Each was a hit, and so was the add: that it sent from compiled code. None was lost."
show objcctl cache stats Counter
show objcctl send @hits value
[[ $(objcctl send @hits value) == 10005 ]]

say "Eight processes share and free objects, and check every answer."
show objcctl stress --procs 8 --seconds 1

say "That is all. docs/looking-inside.md goes on from here."
show objcctl shutdown
wait "$daemon"
daemon=
