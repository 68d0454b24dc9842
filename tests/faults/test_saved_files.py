"""Scripts and exports, as editors and shells save them."""

import gzip
import json
import re
import unicodedata

import pytest
from faults.forked import Forked
from hypothesis import given
from hypothesis import strategies as st

from sandlog.commands.notation.source import SourceFile, decoded

SCRIPT = """fight "Café at the Ford" rules=dying-sun dice=table
join Zoë side=left hp=20 attack=-1 name="Zoë d'Été"
join Bo side=right hp=20
note "A rüde word – and “more”." label=talk
attack Zoë Bo mod=-2 roll=5,6
"""


def appended_in_utf_16(text):
    first, _, rest = text.partition("\n")
    return f"{first}\n".replace("é", "e").encode() + rest.encode("utf-16-le")


def through(page):
    """Windows PowerShell's `>`: UTF-8 output is read in a code page, and saved as UTF-16."""

    def save(text):
        misread = "".join(bytes([b]).decode(page, "ignore") or chr(b) for b in text.encode())
        return misread.replace("\n", "\r\n").encode("utf-16")

    return save


ALIKE = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "blank-lines": lambda text: ("\n" + text.replace("\n", " \n \r\n").rstrip()).encode(),
    "marked": lambda text: text.encode("utf-8-sig"),
    "joined": lambda text: b"".join(x.encode("utf-8-sig") for x in text.splitlines(keepends=True)),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
}
TYPED = {
    "curly": SCRIPT.replace(' "Café at the Ford"', " “Café at the Ford”").replace("=-", "=–"),
    "capitals": SCRIPT.replace("attack Zoë Bo mod", "Attack ZOË bo MOD").replace("dice=", "Dice="),
}
NAMED = {
    "unmarked": (lambda text: text.encode("utf-16-le"), "UTF-16"),
    "mixed": (
        lambda text: text.encode() + "é\n".encode("cp1252"),
        ":6: The file stops being UTF-8",
    ),
    "odd-bytes": (lambda text: text.encode("utf-16")[:-1], "UTF-16"),
    "rtf": (lambda text: b"{\\rtf1\\ansi " + text.encode(), "rich text"),
    "gzip": (lambda text: gzip.compress(text.encode()), "gzip"),
}


@pytest.fixture(scope="module")
def clean(tmp_path_factory, parent):
    sandlog = Forked(tmp_path_factory.mktemp("clean"), parent)
    sandlog.script(SCRIPT)
    return {
        "export": sandlog("export"),
        "verdict": sandlog("verify"),
        "report": sandlog("report", "-", stdin=SCRIPT),
    }


@pytest.mark.parametrize("how", [*ALIKE, *TYPED])
def test_a_script_saved_otherwise_is_the_same_fight(forked, clean, how):
    data = ALIKE[how](SCRIPT) if how in ALIKE else TYPED[how].encode()
    (forked.folder / "Été (copy 2).FIGHT").write_bytes(data)
    assert forked("report", "Été (copy 2).FIGHT") == clean["report"]


@pytest.mark.parametrize("how", [*ALIKE, "cp437", "cp850", "cp1252"])
def test_an_export_saved_otherwise_verifies_and_imports_as_the_same_bytes(forked, clean, how):
    data = (ALIKE.get(how) or through(how))(clean["export"])
    done = forked.run("verify", "-", stdin=data)
    assert done.stdout == clean["verdict"], done.stderr
    assert ("Warning: " in done.stderr) == (how[:2] == "cp" or how in list(ALIKE)[-2:])
    forked("import", "-", stdin=data)
    assert forked("export") == clean["export"]


@given(st.text("a \r\n\u2028"))
def test_lines_are_numbered_as_an_editor_numbers_them(text):
    numbered = enumerate(re.split(r"\r\n|\r|\n", text), 1)
    assert list(SourceFile("f", text).lines()) == [(f"f:{n}", line) for n, line in numbered if line]


def test_restoring_the_accents_hides_no_change(forked, clean):
    changed = through("cp437")(clean["export"].replace("rüde", "kïnd"))
    assert "#4 does not match" in forked.fails(1, "verify", "-", stdin=changed)


@pytest.mark.parametrize("how", [*ALIKE])
def test_piped_play_reads_a_script_as_run_does(forked, how):
    done = forked.run("play", stdin=ALIKE[how](SCRIPT))
    assert done.stderr.count("\n") == done.stderr.count("Windows-1252") == (how == "windows-1252")
    other = forked.elsewhere()
    other.script(SCRIPT)
    assert forked("export", "--format", "fight") == other("export", "--format", "fight")


def test_piped_play_names_a_line_that_is_no_text_and_goes_on(forked):
    done = forked.run(
        "play", "--keep-going", stdin=SCRIPT.encode() + b'note "\x81"\nnote "Next."\n'
    )
    assert "<stdin>:6: The file stops being UTF-8" in done.stderr and "Next." in done.stdout


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_piped_pick_is_read_like_any_other_text(forked, encoding):
    forked.script("fight F rules=virtual-illusions\njoin A,B side=a dodge=1\nattack A B")
    assert "picks in secret" in forked("do", "pick A", stdin="feint\r\n".encode(encoding))


@given(
    st.lists(st.sampled_from(["Ça", "ÉÈÊ", "®", "−2", "×…", "דן", "→", "charset=cp1252", " "])),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
)
def test_unicode_is_never_taken_for_a_code_page_however_odd_it_looks(words, encoding):
    text = f'note "{"".join(words)}"\n'
    assert decoded("f", text.encode(encoding)) == SourceFile("f", text)


@pytest.mark.parametrize("how", NAMED)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(forked, clean, how):
    save, cause = NAMED[how]
    for text in (SCRIPT, clean["export"]):
        assert cause in forked.fails(2, "run", "-", stdin=save(text))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (appended_in_utf_16('fight "A" rules=acme\nnext\n'), "UTF-16"),
        (SCRIPT.replace('"Café at the Ford"', "'Café at the Ford'").encode(), 'only " quotes'),
        (SCRIPT.replace('"Zoë d\'Été"', "«Zoë d'Été»").encode(), 'only " quotes'),
    ],
    ids=["appended", "single-quotes", "guillemets"],
)
def test_a_line_that_cannot_be_read_is_refused_with_the_cause(forked, data, cause):
    assert cause in forked.fails(2, "run", "-", stdin=data)


@pytest.mark.parametrize(
    ("rewrite", "status", "cause"),
    [
        (lambda rows: json.dumps(rows), 2, "one entry to a line"),
        (lambda rows: json.dumps(rows[0], indent=2), 2, "one entry to a line"),
        (lambda rows: json.dumps(rows[0]).replace('"', "”"), 2, "curly"),
        (lambda rows: json.dumps(rows[0]).replace(", ", ",\n"), 2, "wrapped"),
        (lambda rows: "\n".join(map(json.dumps, rows)), 1, "rewrites JSON"),
    ],
    ids=["list", "indented", "curly", "wrapped", "spaced"],
)
def test_an_export_that_was_rewritten_is_refused_with_the_cause(
    forked, clean, rewrite, status, cause
):
    rows = [json.loads(line) for line in clean["export"].splitlines()]
    assert cause in forked.fails(status, "import", "-", stdin=rewrite(rows))


def test_a_locale_of_ascii_reads_files_alike_and_is_named_for_an_argument(sandlog, clean):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    sandlog("import", "-", stdin=clean["export"], env=ascii_only)
    assert sandlog("export", env=ascii_only) == clean["export"]
    assert "locale" in sandlog.fails(2, "do", "note", "Zoë nods.", env=ascii_only)
