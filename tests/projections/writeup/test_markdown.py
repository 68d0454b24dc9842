import pytest
from markdown_it import MarkdownIt

from sandlog.commands.rules.value_types import quoted
from support import play

OURS = {"heading", "paragraph", "bullet_list", "list_item", "inline", "strong", "text"}


@pytest.mark.parametrize(
    "text",
    [
        "*a* _b_ `c` ~~d~~ **e**",
        "[a](http://b) ![c](d) <http://e>",
        "<script>alert(1)</script> &amp; &#35;",
        "# a | b #",
        "1. first",
        "- item",
        "> quote \\",
        "{a} {0} %s",
    ],
)
def test_users_text_stays_text(text):
    said = quoted(text)
    table = play(f"""
        fight {said} rules=dying-sun dice=table
        join A side=*x* hp=9 name={said}
        join B side=<b> hp=9
        note {said}
        equip A [_pike_] size=small
        attack A B roll=11
        note {said}
        set B hp=1 ruling={said}
    """)
    blocks = MarkdownIt().enable(["strikethrough", "table"]).parse(table.report("markdown"))
    inlines = [child for block in blocks for child in block.children or ()]
    assert {t.type.removesuffix("_open").removesuffix("_close") for t in blocks + inlines} <= OURS
    assert blocks[1].children[0].content == text
    shown = "".join(token.content for token in inlines)
    assert shown.count(text) == table.report().count(text) > 6


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("Salt & Iron, R&D", "Salt & Iron, R&D"),
        ("a < b > c &amp;", r"a \< b \> c \&amp;"),
        ("@everyone a@here", "\\@\u200beveryone a\\@\u200bhere"),
        ("<@123> <@&4> @ana", r"\<\@123\> \<\@&4\> \@ana"),
        ("a :skull: at 10:30", r"a \:skull: at 10:30"),
    ],
)
def test_a_chat_is_given_no_entity_no_mention_and_no_emoji(text, written):
    assert (
        play(f"fight {quoted(text)} rules=dying-sun")
        .report("markdown")
        .startswith(f"# {written}\n")
    )
