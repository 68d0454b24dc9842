import pytest

from support.duels import DUEL, ENGINE_DUEL
from support.forgery import entries_of, rehashed

BRANCHED = f'{ENGINE_DUEL}attack Ana Bo\nundo\nnote "a\u2028b, é"\ndodge Ana label=late\n'


def test_an_export_imported_and_exported_again_is_the_same_bytes(sandlog):
    sandlog.script(BRANCHED)
    sandlog("export", "-o", "out.jsonl")
    other = sandlog.elsewhere()
    other("import", "../out.jsonl")
    assert other("export").encode() == (sandlog.folder / "out.jsonl").read_bytes()
    assert other.json("state") == sandlog.json("state")
    assert other("report") == sandlog("report") == sandlog("report", "out.jsonl")


def test_the_same_fight_changes_nothing_a_longer_extends_and_a_diverged_is_new(sandlog):
    sandlog.script(DUEL)
    short, other = sandlog("export"), sandlog.elsewhere()
    other("import", "-", stdin=short)
    assert "already" in other("import", "-", stdin=short)
    sandlog("do", "next")
    assert "now has 6 entries" in other("import", "-", stdin=sandlog("export"))
    assert "already" in other("import", "-", stdin=short)
    sandlog("do", "next")
    other("do", "undo")
    assert "Fight 2" in other("import", "-", stdin=sandlog("export"))


def test_the_seed_leaves_only_with_secrets_and_play_without_it_gets_a_new_one(sandlog):
    sandlog.script(ENGINE_DUEL)
    plain, full = sandlog("export"), sandlog("export", "--secrets")
    assert full.startswith(plain) and full.count('{"secret"') == 1 and '"value"' not in plain
    for name, export, seed in (("a", plain, 2), ("b", full, 1)):
        other = sandlog.elsewhere(name)
        other("import", "-", stdin=export)
        other("do", "attack Ana Bo")
        events = other.json("log")[-1]["events"]
        assert next(e["seed"] for e in events if e["type"] == "core.rolled") == seed


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_saved_on_windows_is_the_same_fight(sandlog, encoding):
    sandlog.script(BRANCHED)
    (sandlog.folder / "saved.jsonl").write_bytes(
        sandlog("export").replace("\n", "\r\n").encode(encoding)
    )
    assert "already" in sandlog("import", "saved.jsonl")


def forged(change):
    def forge(export):
        entries = entries_of(export)
        change(entries)
        return rehashed(entries)

    return forge


@pytest.mark.parametrize(
    ("spoil", "status", "words"),
    [
        (lambda export: export.replace('"hp":20', '"hp":21', 1), 1, "#2 does not match"),
        (lambda export: export[:-40], 2, "bad.jsonl:5"),
        (lambda export: '{"name": "something else"}\n', 2, "not a line of a sandlog export"),
        (lambda export: '{"entry":' + "[" * 100_000 + "]" * 100_000 + "}", 2, "nested"),
        (lambda export: "", 2, "no entries"),
        (forged(lambda e: e[2].update(format=4)), 2, "format version 4"),
        (forged(lambda e: e[2].update(line="\x1b[2J")), 2, "control character"),
        (forged(lambda e: e[2].update(parent=1)), 1, "out of order"),
        (
            forged(lambda e: e[2]["events"].append({"type": "dying-sun.teleported"})),
            2,
            "dying-sun.teleported",
        ),
        (forged(lambda e: e[0]["events"][0].update(rules="tiddlywinks")), 2, "tiddlywinks"),
        (forged(lambda e: e[3]["events"][0].update(who="Nobody")), 1, "do not fit"),
    ],
    ids=range(11),
)
def test_a_bad_export_is_refused_and_stores_nothing(sandlog, spoil, status, words):
    sandlog.script(DUEL)
    other = sandlog.elsewhere()
    (other.folder / "bad.jsonl").write_text(spoil(sandlog("export")))
    assert words in other.fails(status, "import", "bad.jsonl")
    assert not other.db.exists()


def test_output_never_replaces_the_database(sandlog):
    sandlog.script(DUEL)
    (sandlog.folder / "link").symlink_to(sandlog.db)
    for target in ("sandlog.db", "./sandlog.db-wal", "link"):
        assert "database itself" in sandlog.fails(2, "report", "-o", target)
    sandlog.fails(2, "export", "-o", "no/such/folder")
    assert sandlog.json("state")["title"] == "Duel"
