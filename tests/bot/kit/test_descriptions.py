"""Descriptions keep their prose, and nothing else of Markdown."""

import random

import pytest
from markdown_it import MarkdownIt

from bot.kit.card import says
from bot.kit.descriptions import Quotation, fitted, quoted
from engine import limits
from engine.errors import BadInput
from engine.table.descriptions import clean
from engine.table.state import Words

PIECES = (
    *("*", "**", "***", "_", "__", "~~", "||", "`", "```", "\\", "\n", "\n\n", " ", " ", "\r\n"),
    *("# ", "-# ", "> ", ">>> ", "- ", "1. ", "[a](https://b.c)", "<@1>", "@everyone", "<t:1>"),
    *("\u202e", "&amp;", "word", "word", "é", "🏆 **Kira** wins."),
)


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [
        ("*She draws.* **Now.**", "> *She draws.* **Now.**"),
        ("_soft_ and ***loud***", "> *soft* and ***loud***"),
        ("*One.\r\n\n\n\n  Two.*", "> *One.*\n> \u200b\n> *Two.*"),
        ("*a **b** c*", "> *a* ***b*** *c*"),
        ("**open, snake_case", r"> \*\*open, snake\_case"),
        ("# Hit\n<@1> `x`", "> \\# Hit\n> \\<\\@1\\> \\`x\\`"),
    ],
)
def test_what_is_kept(typed, drawn):
    assert quoted(Words(clean(typed))) == f"{drawn}\n"


def test_the_limit_is_counted_once_it_is_clean():
    assert len(clean("x" * limits.INTENT + "\u200b \n")) == limits.INTENT
    for length in limits.INTENT + 1, 10_000_000:
        with pytest.raises(BadInput, match="2,000 characters at most"):
            clean("x" * length)


def test_a_post_is_quoted_from_its_start_with_its_emphasis_closed():
    post = Quotation(Words("*" + "word " * 500 + "end.*", link="https://post"))
    assert post.endswith("word*… [Read on](https://post)\n") and len(post) < 330
    assert "end.*" in post.whole


@pytest.mark.parametrize("seed", range(20))
def test_nothing_typed_leaves_its_quotation_or_crowds_out_the_card(seed):
    luck, reader = random.Random(seed), MarkdownIt("commonmark").enable("strikethrough")
    texts = ["".join(luck.choices(PIECES, k=luck.choice((5, 50, 900)))) for _ in range(6)]
    quotations = [quoted(Words(clean("a" + text[: limits.INTENT - 1]))) for text in texts]
    card = fitted(says("Before", *quotations, "After"))
    assert len("\n".join(card.lines)) <= 5_200
    for line in "".join(card.lines[1:-1]).splitlines():
        assert line.startswith("> ") and "<@" not in line.replace("\\<", "")
        (inline,) = (token for token in reader.parse(line) if token.type == "inline")
        assert inline.level == 2
        assert {token.tag for token in inline.children} <= {"", "em", "strong"}
