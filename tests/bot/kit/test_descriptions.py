"""Descriptions keep their prose, and nothing else of Markdown."""

import random
import re

import pytest
from markdown_it import MarkdownIt

from bot.kit import render
from bot.kit.card import says
from bot.kit.descriptions import Quotation, excerpt, quoted, with_quotations_shortened
from bot.kit.prose import split_at_bars
from engine import limits
from engine.errors import BadInput
from engine.table.descriptions import clean
from engine.table.people import Words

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
        ("It is ||the butler||.", "> It is ||the butler||."),
        ("*She draws ||a _long_ knife|| now*", "> *She draws* ||*a* *long* *knife*|| *now*"),
        ("||_One_\nand two||", "> ||*One*||\n> ||and two||"),
        ("`||` or \\|\\| then ||this||", r"> \`\|\|\` or \|\| then ||this||"),
        ("a || b", r"> a \|\| b"),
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
    card = with_quotations_shortened(says("Before", *quotations, "After"))
    assert len("\n".join(card.lines)) <= 5_200
    for line in "".join(card.lines[1:-1]).splitlines():
        assert line.startswith("> ") and "<@" not in line.replace("\\<", "")
        (inline,) = (token for token in reader.parse(line) if token.type == "inline")
        assert inline.level == 2
        assert {token.tag for token in inline.children} <= {"", "em", "strong"}


@pytest.mark.parametrize("seed", range(20))
def test_a_spoiler_stays_covered_wherever_it_is_cut(seed):
    luck = random.Random(seed)
    pieces = (
        "*",
        "**",
        "_",
        "\n",
        " ",
        "word ",
        "word ",
        "||Z||",
        "||Z *Z*\nZZ " + "Z" * 40 + "||",
    )
    text = clean("".join(luck.choices(pieces, k=luck.choice((9, 40, 120)))))
    typed, post = Quotation(Words(text)), Quotation(Words(text, link="https://post"))
    crowded = render.message(says("Before", *[typed] * 9))["embeds"]
    drawings = typed, typed.whole, post, Quotation(Words(text), 80), excerpt(text, 30)
    for drawing in (*drawings, *(embed.description for embed in crowded)):
        assert "Z" not in re.sub(r"\\.|\|\|.+?\|\|", "", drawing)
    assert typed.whole.count("Z") == text.count("Z")


def test_prose_that_is_mostly_marks_is_shown_as_typed():
    assert quoted(Words("*_" * 100 + "||it||")) == "> " + r"\*\_" * 100 + "||it||\n"


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("I ||really|| lunge|I wait", ("I ||really|| lunge", "I wait")),
        ("||a|b|||||c|||d", ("||a|b||", "||c||", "d")),
        ("first||third", ("first", "", "third")),
    ],
)
def test_a_spoiler_typed_in_a_script_does_not_divide_its_descriptions(typed, parts):
    assert split_at_bars(typed) == parts
