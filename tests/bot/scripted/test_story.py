"""What the cards in play say: the story, the dice, and only what can still happen."""

import re
from dataclasses import replace
from itertools import product
from string import Formatter

import pytest

from bot.kit.card import Colour
from bot.scripted.cards import prompts, results, story
from bot.table.cards import conflict
from engine.scripted.actions import ACTIONS
from engine.scripted.conflict_kinds import kind_named, kind_names
from engine.scripted.events import Resolved
from engine.scripted.narration import RollNow
from engine.table.endings import Concede
from engine.table.state import Ending
from engine.table.story_lines import fill_line
from tests.bot.games import export, roll, scripts, start
from tests.playing import GM, KIRA, after_scripts, against_gm

MOST_WORDS = 30
TWO_ROUNDS = 6


def words_in(text):
    """Numbers count as words. Emoji and pips do not."""
    return len([each for each in text.split() if re.search(r"\w", each)])


def prompt(session, hidden=False):
    """The live card's text, as everyone sees it."""
    if hidden:
        session.conflict = replace(session.conflict, table=replace(session.table, hidden=True))
    return "\n".join(prompts.prompt(session.view(), ()).lines)


def result(session):
    session.play(GM, RollNow())
    entry = next(e for e in reversed(session.history) if isinstance(e.event, Resolved))
    return "\n".join(results.told(session.view(), entry, ()).lines)


def outcomes(kind):
    """Each list of lines that can tell one outcome, with the names that they may use."""
    for lines in kind.neither_succeeds, kind.both_are_hurt, kind.both_gain:
        yield lines, {"first", "second"}
    for side, action, beaten in product((0, 1), ACTIONS, ACTIONS):
        words = kind.words_for(side, action)
        yield (*words.beats[beaten], *words.beats_any), {"winner", "loser"}
        yield words.reveals, set()


@pytest.mark.parametrize("name", kind_names())
def test_every_line_suits_any_name_and_any_ruleset_and_lasts_two_rounds(name):
    assumes = r"\b(he|she|him|her|his|they|them|their|was|were|strikes?|edge)\b|\d|\}[’']"
    for lines, allowed in outcomes(kind_named(name)):
        assert len(set(lines)) == len(lines) == TWO_ROUNDS
        for line in lines:
            assert {field for _, field, _, _ in Formatter().parse(line) if field} <= allowed, line
            assert not re.search(assumes, line, re.IGNORECASE), line


def test_no_two_kinds_share_a_story_line():
    told = [
        {line for lines, names in outcomes(kind_named(name)) if names for line in lines}
        for name in kind_names()
    ]
    assert sum(map(len, told)) == len(set().union(*told))


def test_a_kind_whose_file_is_gone_is_told_in_general_words():
    assert kind_named("heist") == kind_named("general")


@pytest.mark.parametrize(("first", "second"), list(product("adfm", repeat=2)))
def test_whatever_its_line_an_exchange_leaves_thirty_words_at_most(first, second):
    for modifiers in (9, -1), (-1, 9), (0, 0):
        session = after_scripts(first * 3, second * 3, modifiers=modifiers, strikes="9/9")
        session.play(GM, RollNow())
        entry = next(e for e in session.history if isinstance(e.event, Resolved))
        if any(won.disarm for won in entry.event.exchange.gains):
            continue  # A disarm is an event of its own, with a sentence of its own.
        for kind, step in product(kind_names(), range(TWO_ROUNDS)):
            view = replace(session.view(), board=replace(session.board, kind=kind))
            moved = replace(entry, event=replace(entry.event, round=step // 3 + 1, slot=step % 3))
            text = "\n".join((*results.told(view, moved, ()).lines, view.table.tag))
            assert words_in(text) <= MOST_WORDS, text


async def test_two_rounds_read_as_a_story_in_few_words_and_no_more_requests(sim, gm, kira):
    await start(gm, kira, kind="argument", strikes="9/9")
    for _ in range(2):
        before = len(sim.env.http_requests)
        await scripts((gm, "fff"), (kira, "ddd"))
        for _ in range(3):
            await roll(gm)
        assert len(sim.env.http_requests) - before <= 19

    *settled, live = told = [card for card in sim.cards if "Exchange" in card.text]
    stories = [card.message.content for card in told]
    assert len(set(stories)) == TWO_ROUNDS
    assert "Kira rebutted the wrong point, at length. Kira lost a strike." in stories
    assert max(words_in(card.text) for card in settled) <= MOST_WORDS
    assert [embed.colour.value for embed in live.message.embeds] == [Colour.RESULT, Colour.WAITING]

    await gm.slash("conflict undo")
    await roll(gm)
    assert sim.cards[-1].message.content == stories[-1]
    transcript, _ = await export(gm)
    assert all(story in transcript for story in stories)


@pytest.mark.parametrize("last_round", [False, True])
async def test_edge_for_the_next_roll_is_shown_only_while_that_roll_is_to_come(
    sim, gm, kira, last_round
):
    await start(gm, kira, theirs="40", strikes="1/9" if last_round else "9/9")
    await scripts((gm, "ddd"), (kira, "mfm"))
    await roll(gm)
    assert "next roll: advantage" in sim.cards[-1].text
    await roll(gm)
    await roll(gm)
    *settled, newest = sim.cards
    assert not any("next roll" in card.text for card in settled)
    assert ("next roll" in newest.text) is not last_round


async def test_the_last_result_and_the_ending_are_two_blocks(sim, gm, kira):
    await start(gm, kira, strikes="1/3", pace="quick")
    await scripts((gm, "fff"), (kira, "aaa"))
    rolls, ending = sim.cards[-1].message.embeds
    assert "Exchange 1.3" in rolls.description and "won" in ending.description


async def test_a_hazard_and_those_who_face_it_have_words_of_their_own(sim, gm, kira):
    await start(gm, kira, kind="hazard", strikes="9/9", pace="quick")
    assert "(surge)" in gm.dms[-1].text and "(push through)" in kira.dms[-1].text
    await scripts((gm, "faa"), (kira, "dfa"))
    surges = kind_named("hazard").opposition["attack"]
    lines = (*surges.beats["feint"], *surges.beats_any)
    assert any(
        sim.cards[-2].text.startswith(line.format(winner="Vexa", loser="Kira")) for line in lines
    )


def test_the_story_does_not_depend_on_the_seed():
    assert len({result(after_scripts("aaa", "fff", seed=f"seed{n}")) for n in range(5)}) == 1


@pytest.mark.parametrize(
    ("first", "second", "modifiers", "said"),
    [
        ("a", "a", (5, 4), "The side that rolls lower will lose a strike."),
        ("a", "a", (24, 4), "Vexa cannot fail this roll, so Kira will lose a strike."),
        ("a", "a", (23, 4), "A win for Vexa will cost Kira a strike."),
        ("m", "m", (0, 1), "Kira will disarm on 21 or more."),
        ("m", "m", (0, 0), "Neither action can have any effect."),
        ("f", "m", (5, 0), "Nothing can stop the Feint, so Kira will lose a strike."),
        (
            "d",  # Vexa has no strike to win back.
            "m",
            (14, 5),
            "A win for Kira will earn advantage. A win by 10 will disarm.",
        ),
        ("d", "m", (15, 5), "A win for Kira will earn advantage."),
    ],
)
def test_a_forecast_holds_out_only_what_can_happen(first, second, modifiers, said):
    assert said in prompt(after_scripts(first * 3, second * 3, modifiers=modifiers)).splitlines()


def test_a_missed_target_is_named_only_if_it_was_within_reach():
    vexa, kira = result(after_scripts("mmm", "mmm", modifiers=(0, 1))).splitlines()[2:4]
    assert "needed" not in vexa and kira.endswith("needed 21")


@pytest.mark.parametrize(("first", "second"), ["aa", "am", "ma", "mm"])
def test_a_forecast_is_the_same_whatever_a_hidden_foes_modifier(first, second):
    said = {
        prompt(
            after_scripts(first * 3, second * 3, modifiers=(secret, 4), strikes="5/5"), hidden=True
        )
        for secret in (-30, 4, 40)
    }
    assert len(said) == 1


def at_zero(strikes, last, rolled, hidden=False):
    """The live card once Kira has lost her one strike, and `rolled` exchanges are over."""
    session = after_scripts(f"ff{last[0]}", f"dd{last[1]}", strikes=f"{strikes}/1")
    for _ in range(rolled):
        session.play(GM, RollNow())
    return prompt(session, hidden)


def test_a_side_at_zero_is_told_only_the_hopes_that_it_has():
    assert "Two exchanges remain to win one back or bring Vexa down too." in at_zero(1, "aa", 1)
    assert "Two exchanges remain to win one back." in at_zero(2, "aa", 1)
    assert "One exchange remains to bring Vexa down too." in at_zero(1, "aa", 2)
    assert "One exchange remains to win one back." in at_zero(1, "md", 2)
    assert "The round is still played out." in at_zero(2, "aa", 2)


def test_those_hopes_do_not_give_away_a_hidden_foes_strikes():
    assert at_zero(1, "aa", 2, hidden=True) == at_zero(9, "aa", 2, hidden=True)


def test_a_disadvantage_is_named_unless_the_pairing_gave_it():
    assert "disadvantage" not in result(after_scripts("aaa", "ddd"))
    hindered = after_scripts("mmm", "aaa", modifiers=(30, 4))
    hindered.play(GM, RollNow())
    assert ", disadvantage" in result(hindered)


@pytest.mark.parametrize(("name", "winner"), [*product(kind_names(), (0, 1, None))])
def test_the_ending_is_told_in_the_kinds_words_and_suits_any_name(name, winner):
    view = against_gm().view()
    table = replace(view.table, ending=Ending("played", winner))
    view = replace(view, table=table, board=replace(view.board, kind=name))
    names = {}
    if winner is not None:
        names = {"winner": table.side_name(winner), "loser": table.side_name(1 - winner)}
    lines = kind_named(name).endings_for(winner)
    assert story.last_line(view) in [fill_line(line, **names) for line in lines]
    assert not re.search(r"\} (\w+s|were)\b|\}[’']|\b(he|she|his|her|their)\b", " ".join(lines))


def test_a_concession_gets_no_story_of_a_defeat():
    session = against_gm()
    session.play(KIRA, Concede())
    assert story.last_line(session.view()) == ""
    assert "won: Kira conceded" in conflict.standing(session.view())
