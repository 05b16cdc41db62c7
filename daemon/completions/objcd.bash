# Completes objcd's options from its --help.
# shellcheck shell=bash
complete -F _longopt objcd
