"""`completion`: the scripts that make Tab work in a shell. They call back for what fits."""

from enum import StrEnum
from typing import Annotated

import typer

from sandlog.cli.render.output import printable, write
from sandlog.cli.shell.quoting import for_bash, split

_FILES = "<files>"


class Shell(StrEnum):
    bash = "bash"
    zsh = "zsh"
    fish = "fish"


_SCRIPTS = {
    Shell.bash: r"""_sandlog() {
    local offer
    COMPREPLY=()
    while IFS= read -r offer; do
        case $offer in
            '<files>') compopt -o default; return ;;
            *=) compopt -o nospace ;;
        esac
        COMPREPLY+=("$offer")
    done < <("${1/#\~/$HOME}" completion bash --line="${COMP_LINE:0:COMP_POINT}" 2>/dev/null)
}
complete -F _sandlog sandlog
""",
    Shell.zsh: r"""#compdef sandlog
_sandlog() {
    local offer word
    local -a whole keys
    for offer in ${(f)"$(${(Q)~words[1]} completion zsh --line="${words[1,CURRENT]}" 2>/dev/null)"}
    do
        [[ $offer == '<files>' ]] && { _files; return }
        word=${offer%%$'\t'*}
        offer=${${word//\\/\\\\}//:/\\:}${${offer#"$word"}/$'\t'/:}
        if [[ $word == *= ]]; then keys+=("$offer"); else whole+=("$offer"); fi
    done
    _describe sandlog whole -M 'm:{a-zA-Z}={A-Za-z}' -- keys -S ''
}
if [[ $funcstack[1] == _sandlog ]]; then
    _sandlog "$@"
else
    (( $+functions[compdef] )) || { autoload -U compinit && compinit }
    compdef _sandlog sandlog
fi
""",
    Shell.fish: r"""function __sandlog_offers
    set -l words (commandline -opc)
    set -l line (commandline -pc | string collect)
    set -l offers ($words[1] completion fish --line="$line" 2>/dev/null)
    if test "$offers" = '<files>'
        __fish_complete_path (commandline -tc)
    else
        string join \n -- $offers
    end
end
complete --command sandlog --no-files --keep-order --arguments '(__sandlog_offers)'
""",
}


def completion(
    context: typer.Context,
    shell: Annotated[Shell, typer.Argument(metavar="bash|zsh|fish", case_sensitive=False)],
    line: Annotated[
        str | None,
        typer.Option("--line", metavar="TEXT", help="List what could finish this command line."),
    ] = None,
) -> None:
    """Print the script that gives a shell Tab completion, of names and verbs too.

    \b
    sandlog completion bash >> ~/.bashrc
    sandlog completion zsh >> ~/.zshrc
    sandlog completion fish > ~/.config/fish/completions/sandlog.fish
    """
    # As bytes, because Windows would end each line with a CR, which a shell takes for a letter.
    write((_SCRIPTS[shell] if line is None else _answer(context, shell, line)).encode())


def _answer(context: typer.Context, shell: Shell, line: str) -> str:
    from sandlog.cli.shell.candidates import offers

    typed = split(line, fish=shell is Shell.fish)
    found = offers(context, typed.words[1:])
    if found is None:
        return f"{_FILES}\n"
    if shell is Shell.bash:
        return "".join(f"{for_bash(printable(word), typed)}\n" for word in found)
    rows = (filter(None, offer) for offer in found.items())
    return "".join("\t".join(map(printable, row)) + "\n" for row in rows)
