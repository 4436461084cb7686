"""The words around a roll: those that ask for advantage, those of a label, and mistakes."""

import re
from dataclasses import dataclass
from typing import NoReturn

from engine.errors import BadInput
from engine.parsing.parse_text import plain, quoted

_EDGE = r"(?:(?:with|at)(?: an?)? |w/ ?)?(?:adv|dis|advantage|disadv|disadvantage)"
_ASKS = re.compile(rf"(?<!\S){_EDGE}[,.:!]?(?!\S| of\b)|\({_EDGE}\)|\[{_EDGE}\]", re.IGNORECASE)
_DENIED = re.compile(r"\b(?:no|not|without) $", re.IGNORECASE)
_IN_A_SENTENCE = re.compile(
    r"\b(?:to (?!hit)\w+|t(?:ake|akes|aking|ook)|(?:press|gain|seiz|giv|grant|los)(?:e|e?s|ing)?"
    r"|for|of|an?|the|my|his|her|its|y?our|their) $",
    re.IGNORECASE,
)

# What other bots take straight after the dice, and what to write here.
_OTHER_SPELLINGS = {
    r"(?:d[hl]|[kp][hl]?)[0-9]+|d[1-3]|[dk][hl]"
    r"|(?:keep|drop) (?:the )?(?:[0-9]+|(?:high|low)(?:est)?)": (
        "To keep or drop dice, write 4d6kh3 or 4d6pl1."
    ),
    r"(?:i?r[roa]?|reroll ?)[<>=]*[0-9]+s?": "To reroll, write 2d6ro<3, or 2d6rr1 to keep on.",
    r"i?e[0-9]+|!+[<>=]*[0-9]*$|explod(?:e|ing)$": "To explode dice, write 3d6e6.",
    r"(?:min?|max?)[0-9]+": "To bound each die, write 8d6mi2 or 1d20ma19.",
    r"(?:x ?|times )[0-9]+": "To multiply, write 2d6*2.",
    r"(?:plus|minus) [0-9]+": "To add or subtract, write 1d20+3 or 1d20-3.",
    r"(?:%|mod|\^) ?[0-9]+": "Feint has only + - * and /. For 0 to 9, write 1d10-1.",
    r"(?:(?:c[sf]|[tf])[<>=]*|[<>=]+ ?)[0-9]+": (
        "To count successes, put the target straight after the dice, like 5d6>=4."
    ),
}
# A name such as TK-421 and a count such as 1/3 are not arithmetic.
_ARITHMETIC = re.compile(
    r"(?<!\w)(?:[0-9]*d(?:[0-9]+|%)|[0-9]+df\b)\S*|\b[dk][hl][0-9]+\b"
    r"|(?:[+*×÷]|(?<!\S)[-/%^]) ?\(?[0-9]\S*|(?:(?<=[a-z]{3})[-/]|(?<!\S)x)[0-9]{1,2}(?!\S)"
)
_AS_A_LABEL = "If it is part of the label, put # before the label."


@dataclass(frozen=True)
class RollRequest:
    """A roll's text, with the words that ask for advantage or disadvantage taken out."""

    text: str
    keep: str
    """`h` for advantage, `l` for disadvantage, and empty for neither or both."""
    remarks: tuple[str, ...]


def take_advantage_words(text: str) -> RollRequest:
    """Takes the words that ask for advantage or disadvantage out of a roll's text."""
    keeps, remarks = set(), []

    def take(word: re.Match[str]) -> str:
        before, lower = text[: word.start()], word[0].lower()
        bare = lower.rstrip(",.:!") in ("advantage", "disadvantage")
        if _DENIED.search(before):
            return word[0]
        if bare and _IN_A_SENTENCE.search(before):
            remarks.append(
                f"{quoted(word[0])} is only the label here. For an edge, add adv or dis."
            )
            return word[0]
        keeps.add("l" if "dis" in lower else "h")
        return " "

    rest = " ".join(_ASKS.sub(take, text).split())
    return RollRequest(rest, keeps.pop() if len(keeps) == 1 else "", tuple(remarks))


def spelling_for(text: str) -> str | None:
    """If the text begins with another bot's notation, advice on how to write it for Feint."""
    start = plain(text).lower()
    found = (
        cure for slip, cure in _OTHER_SPELLINGS.items() if re.match(rf"(?:{slip})(?!\w)", start)
    )
    return next(found, None)


def check_label(label: str) -> None:
    """Refuses a label that holds dice or arithmetic, which its writer may expect to count."""
    words = plain(label).lower().partition("# ")[0]
    if cure := spelling_for(words):
        raise BadInput(f"This roll cannot be read from {quoted(label)} on. {cure} {_AS_A_LABEL}")
    if found := _ARITHMETIC.search(words):
        refuse_in_label(found[0])


def refuse_in_label(part: str) -> NoReturn:
    raise BadInput(
        f"{quoted(part)} comes after words, so it would not count. To count it, put the words in "
        f"square brackets, like 1d8+3[slashing]+2d6[fire]. {_AS_A_LABEL}"
    )
