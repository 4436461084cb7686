"""Takes the markup off pasted text, leaving the words that a reader of the page would see."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from engine.errors import BadInput
from engine.parsing import parse_text

_DEEPEST = 10
"""How many quotes and lists may be inside each other. Past 20 the parser drops text."""

# These rules would hide text or misread a plain paste. Tables stay off too, because the parser
# drops any cell past the header's width; their bars are read as spaces.
_BLOCKS = MarkdownIt("commonmark").disable(
    ["code", "html_block", "lheading", "reference", "inline"]
)
_INLINE = MarkdownIt("commonmark")
# The parser's time grows faster than a paragraph's length, so a huge one is read in pieces.
_PIECE = re.compile(r".{1,2000}(?:\s|\Z)|.{1,2000}", re.DOTALL)

_FRONT_MATTER = re.compile(r"\A---\n(?=\w+:)(?:(?:[\w-]+:.*|[ -] .*|)\n){1,100}?---\n")
_WIKI_LINK = re.compile(r"(?P<embed>!)?\[\[(?:[^\[\]|]{0,200}\|)?(?P<label>[^\[\]]{0,200})\]\]")
_NOT_COMMONMARK = re.compile(
    r"\[![^\[\]]{1,100}\]"  # Obsidian's callouts.
    r"|\{\{[^\s{}]*|\}\}|::|^\\(?:page|column)\w*"  # Homebrewery's frames and dividers.
)
# Emphasis that touches a word, as in `**Skills:**Stealth`, is text to the parser.
_STRAY_MARKS = re.compile("[*_`\N{SOFT HYPHEN}\N{ZERO WIDTH SPACE}]")
_MAY_BE_MARKED = re.compile(r"[*_`\[<]")


class Line(NamedTuple):
    """One line of plain text, with what its markup said about it."""

    text: str
    is_heading: bool = False
    is_table_row: bool = False


def plain_lines(markdown: str) -> list[Line]:
    """The lines that hold any words. Text that is not Markdown passes through."""
    lines = []
    for text, is_heading in _paragraphs(_FRONT_MATTER.sub("", markdown), in_fence=False):
        for line in text.split("\n"):
            words = _STRAY_MARKS.sub("", _NOT_COMMONMARK.sub(" ", line))
            words = parse_text.plain(words.replace("|", " ")).removeprefix("• ")
            if words.strip(":=- "):
                lines.append(Line(words, is_heading, is_table_row=line.startswith("|")))
    return lines


def plain_text(markdown: str) -> str:
    """A table's cell or one line, without its emphasis, links and code ticks."""
    if not _MAY_BE_MARKED.search(markdown):
        return markdown
    return _words(markdown).replace("\n", " ").strip()


def _paragraphs(markdown: str, *, in_fence: bool) -> Iterator[tuple[str, bool]]:
    """The words of each paragraph, and whether it is a heading."""
    marker, is_heading = "", False
    for token in _BLOCKS.parse(markdown):
        if token.level > _DEEPEST or (token.type == "fence" and in_fence and _has_fence(token)):
            raise BadInput("This text has too many quotes, lists or code blocks inside each other.")
        if token.type == "fence":
            # Note-taking programs and chats put whole stat blocks inside code fences.
            yield from _paragraphs(f"{_after_language(token)}\n{token.content}", in_fence=True)
        elif token.type == "list_item_open":
            marker = token.info + token.markup
        elif token.type in ("heading_open", "heading_close"):
            is_heading = token.type == "heading_open"
        elif token.type == "inline":
            yield _with_marker(marker, _words(token.content)), is_heading
            marker = ""


def _has_fence(fence: Token) -> bool:
    return "```" in fence.content or "~~~" in fence.content


def _after_language(fence: Token) -> str:
    return fence.info.strip().partition(" ")[2]


def _with_marker(marker: str, text: str) -> str:
    """Puts back a list marker that may be the start of a wrapped line: `+ 4)` or `12. On a`."""
    is_sign = marker in ("+", "-") and re.match(r"[0-9]+(?![0-9/]|st|nd|rd|th)", text)
    return f"{marker} {text}" if is_sign or marker[:1].isdigit() else text


def _words(paragraph: str) -> str:
    pieces = (_INLINE.parseInline(piece)[0] for piece in _PIECE.findall(paragraph))
    parts = []
    for token in (child for piece in pieces for child in piece.children or ()):
        if token.type in ("text", "code_inline"):
            parts.append(token.content)
        elif token.type in ("softbreak", "hardbreak") or token.content.startswith(("<br", "</tr")):
            parts.append("\n")
        elif token.type == "html_inline":
            parts.append(" ")
    return _WIKI_LINK.sub(lambda link: "" if link["embed"] else link["label"], "".join(parts))
