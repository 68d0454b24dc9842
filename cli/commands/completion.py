"""`completion`: shell scripts for Tab completion, which call back with `--line`."""

import re
from typing import Literal, NamedTuple

import typer

from sandlog.cli.render.output import printable, write
from sandlog.cli.shell.options import argument, option

_FILES = "<files>"
# What a backslash escapes inside each kind of quote. Outside them, it escapes anything.
_ESCAPED = {'"': '$`"\\', "'": "", "$'": "'\\"}
_ESCAPED_IN_FISH = {'"': '$"\\', "'": "'\\"}
_BASH_WORD_BREAKS = "=:"

Shell = Literal["bash", "zsh", "fish"]

_SCRIPTS = {
    "bash": r"""_sandlog() {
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
    "zsh": r"""#compdef sandlog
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
    "fish": r"""function __sandlog_offers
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
    shell: Shell = argument("bash|zsh|fish", case_sensitive=False),
    line: str | None = option("--line TEXT", "List what could finish this command line."),
) -> None:
    """Print the script that gives a shell Tab completion, of names and verbs too.

    \b
    sandlog completion bash >> ~/.bashrc
    sandlog completion zsh >> ~/.zshrc
    sandlog completion fish > ~/.config/fish/completions/sandlog.fish
    """
    # As bytes, because Windows would add a CR to each line, which a shell does not strip.
    write((_SCRIPTS[shell] if line is None else _completions(context, shell, line)).encode())


def _completions(context: typer.Context, shell: Shell, line: str) -> str:
    from sandlog.cli.shell.tab_completion import candidates

    typed = split(line, fish=shell == "fish")
    found = candidates(context, typed.words[1:])
    if found is None:
        return f"{_FILES}\n"
    if shell == "bash":
        return "".join(f"{for_bash(printable(word), typed)}\n" for word in found)
    rows = (filter(None, offer) for offer in found.items())
    return "".join("\t".join(map(printable, row)) + "\n" for row in rows)


class PartialLine(NamedTuple):
    """The words of a line without their quoting. The last is still being typed."""

    words: list[str]
    quote: str
    """The quote that is still open, if any."""
    kept: int
    """How many characters of the last word bash keeps when it inserts a completion."""


def split(line: str, *, fish: bool = False) -> PartialLine:
    """Split a half-typed line. `shlex` lacks `$'…'`, and cannot tell where an open quote began."""
    escaped = _ESCAPED_IN_FISH if fish else _ESCAPED
    words: list[str] = []
    word, quote, begun, at, word_break, opened = "", "", False, 0, 0, 0
    while at < len(line):
        piece, following = line[at], line[at + 1 : at + 2]
        at += 1
        if piece.isspace() and not quote:
            if begun:
                words.append(word)
            word, begun, word_break = "", False, 0
            continue
        begun = True
        if piece == "\\" and (not quote or following in escaped[quote]):
            word, at = word + following, at + 1
        elif quote and piece == quote[-1]:
            quote = ""
        elif not quote and piece + following == "$'" and not fish:
            quote, opened, at = "$'", len(word), at + 1
        elif not quote and piece in escaped:
            quote, opened = piece, len(word)
        else:
            word += piece
            if not quote and piece in _BASH_WORD_BREAKS:
                word_break = len(word)
    return PartialLine([*words, word], quote, opened if quote else word_break)


def for_bash(word: str, line: PartialLine) -> str:
    """Give the quoted text that finishes the last word. Bash does no quoting of its own."""
    rest = word[line.kept :]
    if not line.quote:
        return re.sub(r"[^\w=,.+/-]", r"\\\g<0>", rest)
    mark = line.quote[-1]
    if mark == '"':
        # A backslash before ! would stay in the word, so that one steps outside the quotes.
        rest = re.sub(r'[$`"\\]', r"\\\g<0>", rest).replace("!", '"\\!"')
    else:
        rest = re.sub(r"'" if line.quote == "'" else r"['\\]", rf"'\\\g<0>{line.quote}", rest)
    # Readline mistakes a quote at either end of a completion for the word's own quote.
    if rest.startswith(mark):
        rest = mark + rest
    return rest + mark if rest.endswith(mark) else rest
