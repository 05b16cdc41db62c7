#!/bin/sh
# usage: client.sh KEY. Prints whether KEY may act now: three times at once, then once in 100 s.
set -eu

objcctl new RateLimiter initWithRate:burst:error: 0.01 3 --as logins --reuse >/dev/null
answer=$(objcctl send @logins allow: "str:$1")
if [ "$answer" = true ]; then echo allowed; else echo refused; fi
