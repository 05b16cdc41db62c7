# objcctl itself finds the words: from its table of commands, and from the running daemon.
_objcctl() {
    local line=${COMP_LINE:0:COMP_POINT} words word
    read -ra words <<<"$line"
    [[ $line == *' ' ]] && words+=('')
    # Bash breaks words at the colons of a selector, and replaces only the last piece.
    local kept=${words[-1]%"$2"}
    COMPREPLY=()
    while IFS= read -r word; do
        COMPREPLY+=("${word#"$kept"}")
    done < <("$1" __complete -- "${words[@]:1}" 2>/dev/null)
}
complete -o default -F _objcctl objcctl
