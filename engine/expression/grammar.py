"""Reads dice expressions.

sum     = [sign] operand [note] {("+" | "-" | "*" | "/") operand [note]}
operand = pool | number | stat | "(" sum ")"
pool    = [count] "d" (sides | "%") {operation} [target]
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NoReturn, Protocol

from engine import limits
from engine.errors import BadInput
from engine.expression import labels
from engine.expression.terms import (
    Expression,
    Operation,
    Pool,
    Selector,
    StatValue,
    Sum,
    Target,
    Term,
)
from engine.parsing import parse_text

_D20 = Pool(1, 20)
_MOST_REMARKS = 3
# In a label, the “a” of “a leap” does not mean athletics.
_SHORTEST_STAT_IN_A_LABEL = 3
_SIGNS = {"×": "*", "÷": "/"}
_COMPARISON_SIGNS = {"≥": ">=", "≤": "<="}
_POOL = r"([0-9]*)d([0-9]+|%)"
_OPERATION = r"(rr|ro|ra|mi|ma|k|p|e|!)([hl<>]?)([0-9]*)"
_TARGET = r" ?([<>]=?|[≥≤]) ?([0-9]+)(?!\w)"
# After a space, an operation must be whole and have a number, or it is the start of a label.
_SPACED_OPERATIONS = r" (?=(?:(?:rr|ro|ra|mi|ma|k|p|e)[hl<>]?[0-9]+)+(?!\w))"
_WORDS = re.compile(r"[^\W\d_][\w'’]*(?: [^\W\d_][\w'’]*)*")
# Words between two things that are plainly added: `1d8 slashing + 2d6`, `1d8 slashing + 3`.
_BARE_NOTE = r" ([^\W\d_]+(?:[ '’][^\W\d_]+)*)(?= ?\+ ?\(?[0-9]*d[0-9%]| \+ [0-9])"
# People set a label off with a dash, which must not subtract the stat that the label names.
_DASH = r" - (?!d[0-9%])(?=[^\W\d])"


class Stats(Protocol):
    """A way to look up the stats that a roll names."""

    def stat_names(self) -> tuple[str, ...]: ...

    def could_mean(self, text: str) -> bool:
        """Whether these words name a stat, or begin to."""

    def look_up(self, text: str) -> tuple[str, int]:
        """The full name and modifier of the one stat that is meant, or a refusal."""


def parse_expression(text: str) -> Expression:
    """Dice and numbers alone, such as a weapon's damage. Anything after them is refused."""
    reader = _Reader(parse_text.line(text, "A roll", limits.ROLL_TEXT), None)
    total = reader.sum()
    if reader.rest:
        reader.refuse()
    return _checked(Expression(total))


def parse_roll(text: str, stats: Stats | None = None) -> Expression:
    """What follows `/roll`: an expression that may name stats, then `adv` or `dis` and a label."""
    text = parse_text.line(text, "A roll", limits.ROLL_TEXT)
    asked = labels.take_advantage_words(text)
    if re.match(r"[0-9]+ ?[#x] ?[0-9]*d[0-9%]", parse_text.plain(asked.text).lower()):
        raise BadInput(
            f"{parse_text.quoted(text)} asks for several rolls, and Feint makes one at a time. "
            "Leave out the count, like 4d6kh3, and roll again for each."
        )
    reader = _Reader(asked.text or "d20", stats, labelled=True)
    total = reader.sum()
    label = reader.label()
    remarks = dict.fromkeys([*asked.remarks, *_ambiguity_remarks(asked.text, total)])
    first, *others = total.terms
    # A check needs no dice written: `stealth`, `stealth+1d4` and `+5` all start with a d20.
    modifier_first = isinstance(first.operand, StatValue) or (
        first.operator and not any(total.pools())
    )
    if modifier_first and all(pool.sides != 20 for pool in total.pools()):
        total = Sum((Term("", _D20), replace(first, operator=first.operator or "+"), *others))
    if asked.keep:
        total = _with_edge(total, asked.keep)
    return _checked(Expression(total, label, tuple(remarks)[:_MOST_REMARKS]))


def _ambiguity_remarks(text: str, total: Sum) -> Iterator[str]:
    """Remarks on how Feint read any notation that other bots read differently."""
    if signed := re.match(r"([+-])d[0-9]", parse_text.plain(text).lower()):
        sign, edge = ("plus", "adv") if signed[1] == "+" else ("minus", "dis")
        yield f"The first {signed[1]} is a plain {sign}. For two d20s, write 1d20 {edge}."
    for operation in (each for pool in total.pools() for each in pool.operations):
        for selector in operation.selectors:
            kind, number = selector.kind, selector.number
            if operation.code == "p" and not kind:
                yield (
                    f"p{number} drops the dice that show {number}. "
                    f"For the lowest {number}, write pl{number}."
                )
            elif kind in ("<", ">"):
                wider = number + 1 if kind == "<" else max(0, number - 1)
                yield f"{kind}{number} leaves out {number}. To take it in, write {kind}{wider}."
    for target in (pool.target for pool in total.pools()):
        if target and target.comparison in ("<", ">"):
            sign, number = target.comparison, target.number
            yield f"{target} leaves out {number}. To take it in, write {sign}={number}."


def _with_edge(total: Sum, keep: str) -> Sum:
    """The sum with its first single d20 rolled twice, keeping the higher (`h`) or lower (`l`)."""
    for index, term in enumerate(total.terms):
        if isinstance(pool := term.operand, Pool) and (pool.count, pool.sides) == (1, 20):
            best = Operation("k", (Selector(keep, 1),))
            term = replace(
                term, operand=replace(pool, count=2, operations=(*pool.operations, best))
            )
        elif isinstance(pool, Sum) and any((p.count, p.sides) == (1, 20) for p in pool.pools()):
            term = replace(term, operand=_with_edge(pool, keep))
        else:
            continue
        return Sum((*total.terms[:index], term, *total.terms[index + 1 :]))
    raise BadInput("adv and dis need a single d20, like 1d20+5 adv. For other dice, write 2d6kh1.")


def _checked(expression: Expression) -> Expression:
    """Gives the expression back, unless it is past a limit or mixes sums with successes."""
    operands = list(expression.sum.operands())
    for what, count, most in (
        ("dice", expression.dice_count, limits.ROLL_DICE),
        ("terms", len(operands), limits.ROLL_TERMS),
        ("stats", sum(isinstance(each, StatValue) for each in operands), limits.ROLL_STATS),
    ):
        if count > most:
            raise BadInput(f"A roll can have {most} {what} at most; this has {count}.")
    if len({pool.target is None for pool in expression.sum.pools()}) > 1:
        raise BadInput(
            "A roll either adds its dice or counts successes. "
            "To count, give each pool its target, like 3d6>=4+2d8>=4."
        )
    return expression


def _expect_finite(pool: Pool) -> None:
    """Refuses a pool that would reroll or explode for ever."""
    for operation in pool.operations:
        by_value = [each for each in operation.selectors if not each.by_rank]
        every_face = all(
            any(each.fits(face) for each in by_value) for face in range(1, pool.sides + 1)
        )
        always_some = len(by_value) < len(operation.selectors)
        if (operation.code in ("rr", "e") and every_face) or (
            operation.code == "rr" and always_some
        ):
            raise BadInput(
                f"{parse_text.quoted(str(pool))} would never stop rolling. "
                "Leave out a face, or use ro or ra, which roll again only once."
            )


class _Reader:
    """A recursive-descent parser for one expression."""

    def __init__(self, text: str, stats: Stats | None, *, labelled: bool = False) -> None:
        self._typed, self._labelled = text, labelled
        self._bare_notes = False
        # Folded letter for letter, so that a label can be cut from the text as it was typed.
        folded = (_SIGNS.get(char) or parse_text.plain(char).lower() for char in text)
        self._text = "".join(
            new if len(new) == 1 else old for new, old in zip(folded, text, strict=True)
        )
        self._stats = stats
        self._at = 0

    @property
    def rest(self) -> str:
        return self._typed[self._at :]

    def sum(self, depth: int = 0) -> Sum:
        if depth > limits.ROLL_BRACKETS:
            raise BadInput(f"Brackets can go {limits.ROLL_BRACKETS} deep at most.")
        terms: list[Term] = []
        while operator := self._take(r" ?([-+*/])" if terms else r" ?([-+]?)"):
            operand = self._operand(depth)
            terms.append(Term(operator[1], operand, self._note()))
            if self._labelled and not depth and self._peek(_DASH):
                break
        return Sum(tuple(terms))

    def label(self) -> str:
        if not self.rest or self._take(r" ?# ?"):
            return self.rest
        if self._take(_DASH):
            if len(name := self._stat_at(self._at)) >= _SHORTEST_STAT_IN_A_LABEL:
                raise BadInput(
                    f"{parse_text.quoted('- ' + self.rest)} could be a label or a subtraction. "
                    f"For a label, write # in place of the dash. To subtract, write -{name}."
                )
        # Dice or a number with no sign before them are a slip, and must not pass as a label.
        elif not self._take(rf" ?: ?| (?!(?:{_POOL}|[0-9]+\b|[)<>=]))"):
            self.refuse()
        labels.check_label(self.rest)
        for plus in re.compile(r"\+ ?").finditer(self._text.partition("# ")[0], self._at):
            if len(name := self._stat_at(plus.end())) >= _SHORTEST_STAT_IN_A_LABEL:
                labels.refuse_in_label(plus[0] + name)
        return self.rest

    def refuse(self) -> NoReturn:
        rest = self.rest.strip()
        cause = f"cannot be read from {parse_text.quoted(rest)} on" if rest else "stops too soon"
        cure = labels.spelling_for(rest) or "Write it like 1d20+5, 4d6kh3 or 2d6+5d8."
        raise BadInput(f"This roll {cause}. {cure}")

    def _note(self) -> str:
        """What is said of the term just read: `2d6[fire]`, or `2d6 fire` in the middle of a sum."""
        note = self._take(r" ?\[([^\[\]]*)\]")
        if not note and self._labelled and not labels.spelling_for(self.rest):
            note = self._take(_BARE_NOTE)
            # In a sum with such notes, one last word is a note too.
            if not note and self._bare_notes:
                note = self._take(r" ([^\W\d_]+)(?=$|\)| ?#)")
            self._bare_notes |= bool(note)
        return self._typed[note.start(1) : note.end(1)].strip() if note else ""

    def _operand(self, depth: int) -> Pool | StatValue | Sum | str:
        self._take(" ")
        if self._take(r"\("):
            inner = self.sum(depth + 1)
            if not self._take(r" ?\)"):
                self.refuse()
            return inner
        if dice := self._take(_POOL):
            return self._pool(int(dice[1] or 1), 100 if dice[2] == "%" else int(dice[2]))
        if number := self._take(r"(?>[0-9]+(?:\.[0-9]+)?)(?!\w)"):
            return number[0]
        if negative := self._take(r"-([0-9]+)(?![\w.])"):
            return Sum((Term("-", negative[1]),))
        return self._stat()

    def _pool(self, count: int, sides: int) -> Pool:
        parse_text.within(count, "The number of dice", 1, limits.ROLL_DICE)
        parse_text.within(sides, "The number of sides on a die", 1, limits.ROLL_SIDES)
        operations: list[Operation] = []
        while step := self._take(f"(?:{_SPACED_OPERATIONS})?{_OPERATION}"):
            code, kind, digits = step[1].replace("!", "e"), step[2], step[3]
            bound = code in ("mi", "ma")
            usual = 1 if kind in ("h", "l") else sides if (code, kind) == ("e", "") else None
            number = int(digits) if digits else usual
            if number is None or (bound and kind):
                self._at = step.start()
                self.refuse()
            if code == "k" and not kind:
                kind = "h"
            parse_text.within(number, f"The number after {code}{kind}", 0, limits.ROLL_SIDES)
            # `kh1kl1` keeps both: a repeated operation adds to what it picks.
            repeated = not bound and operations and operations[-1].code == code
            earlier = operations.pop().selectors if repeated else ()
            operations.append(Operation(code, (*earlier, Selector(kind, number))))
        pool = Pool(count, sides, tuple(operations), self._target(sides))
        _expect_finite(pool)
        return pool

    def _target(self, sides: int) -> Target | None:
        """What each die of the pool just read must show to be a success, if that is given."""
        if not (written := self._take(_TARGET)):
            return None
        target = Target(_COMPARISON_SIGNS.get(written[1], written[1]), int(written[2]))
        if not 1 <= target.number <= sides:
            raise BadInput(
                f"{parse_text.quoted(str(target))} is asked of each die, and not of the total, "
                f"so its number must be from 1 to {sides}. Count successes like 5d6>=4."
            )
        return target

    def _stat_at(self, at: int) -> str:
        """The longest text from position `at` that names a stat, or empty if none does."""
        stats, listed = self._stats, self._stats.stat_names() if self._stats else ()
        run = _WORDS.match(self._text, at)
        words = run[0].split() if run else []
        names = [" ".join(words[:length]) for length in range(1, len(words) + 1)]
        ahead = self._text[at:]
        known = [name for name in names if stats and stats.could_mean(name)] + [
            name for name in listed if re.match(rf"{re.escape(name)}(?!\w)", ahead)
        ]
        return max(known, key=len, default="")

    def _stat(self) -> StatValue:
        """Reads the stat that comes next. The words left over are a label."""
        stats, run = self._stats, _WORDS.match(self._text, self._at)
        if not (name := self._stat_at(self._at) or (run and run[0])):
            self.refuse()
        if stats is None:
            raise BadInput(
                f"{parse_text.quoted(name)} is not dice, and there is no character to take it "
                "from. Write dice like 1d20+5."
            )
        self._at += len(name)
        return StatValue(*stats.look_up(name))

    def _peek(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern).match(self._text, self._at)

    def _take(self, pattern: str) -> re.Match[str] | None:
        if match := self._peek(pattern):
            self._at = match.end()
        return match
