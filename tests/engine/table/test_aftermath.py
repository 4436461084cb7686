from datetime import timedelta

import pytest

from engine.errors import NotAllowed, NotNow, Stale
from engine.scripted.corrections import Change
from engine.table.aftermath import AnswerTerms, OfferTerms, WriteOutcome
from engine.table.endings import Cancel, Concede, Finalise, Undo
from engine.table.erasing import Forget
from engine.table.people import Words
from tests.playing import GM, JAX, KIRA, against_gm, duel


def won_by_the_party():
    session = against_gm(KIRA, JAX)
    session.script(GM, "aaa"), session.script(KIRA, "aa"), session.script(JAX, "a")
    session.play(GM, Change(strikes="/1"))
    session.play(GM, Concede())
    return session


def lost_by_the_party():
    session = against_gm(KIRA, JAX)
    session.script(GM, "aaa"), session.script(KIRA, "aa"), session.script(JAX, "a")
    session.play(GM, Change(strikes="1/"))
    session.play(KIRA, Concede())
    return session


def answer(session, actor, accept=True):
    session.play(actor, AnswerTerms(session.table.aftermath.revision, accept))


@pytest.mark.parametrize("sealed", [False, True])
def test_the_loser_proposes_and_the_winner_accepts(sealed):
    session = lost_by_the_party()
    if sealed:
        session.play(GM, Finalise())
    with pytest.raises(NotAllowed):
        session.play(GM, OfferTerms("They get nothing"))
    session.play(JAX, OfferTerms("We keep the boat"))
    with pytest.raises(NotAllowed):
        answer(session, KIRA)
    answer(session, GM)
    assert session.table.aftermath.outcome == Words("We keep the boat", session.table.who(JAX.user))
    with pytest.raises(NotNow, match="settled"):
        session.play(KIRA, OfferTerms("And the oars"))


def test_a_team_accepts_through_its_lead():
    session = won_by_the_party()
    session.play(GM, OfferTerms("Vexa escapes"))
    with pytest.raises(NotAllowed, match="for Kira to answer"):
        answer(session, JAX)
    answer(session, KIRA)
    assert session.table.aftermath.outcome.text == "Vexa escapes"


def test_nobody_accepts_terms_that_they_have_not_seen():
    session = lost_by_the_party()
    session.play(JAX, OfferTerms("A little"))
    seen = session.table.aftermath.revision
    session.play(JAX, OfferTerms("Everything"))
    with pytest.raises(Stale):
        session.play(GM, AnswerTerms(seen, accept=True))
    answer(session, KIRA, accept=False)
    assert not session.table.aftermath.offer.text and not session.table.aftermath.outcome.text


def test_a_winner_who_is_away_is_pinged_once():
    session = lost_by_the_party()
    card = session.table.card
    session.play(JAX, OfferTerms("Soon"))
    assert session.table.card == card
    session.wait(seconds=timedelta(days=2).total_seconds())
    session.play(JAX, OfferTerms("Later"))
    session.play(JAX, OfferTerms("Later still"))
    assert (session.table.card, session.table.calling) == (card + 1, (session.table.gm,))


def test_an_untouched_winner_owes_no_terms_and_a_cancelled_conflict_has_no_outcome():
    session = duel()
    session.play(JAX, Concede())
    with pytest.raises(NotNow, match="No compromise"):
        session.play(JAX, OfferTerms("Anything"))
    session = against_gm()
    session.play(GM, Cancel())
    with pytest.raises(NotNow, match="no result"):
        session.play(GM, WriteOutcome("Anything"))


def test_undo_takes_the_outcome_back_with_the_ending():
    session = lost_by_the_party()
    session.play(GM, WriteOutcome("The ship is lost"))
    session.play(GM, Undo())
    session.play(KIRA, Concede())
    assert not session.table.aftermath.outcome.text


@pytest.mark.parametrize("accepted", [False, True])
def test_erasing_someone_erases_their_terms(accepted):
    session = lost_by_the_party()
    session.play(JAX, OfferTerms("We keep the boat"))
    if accepted:
        answer(session, GM)
    session.play(None, Forget(JAX.user))
    assert "boat" not in repr(session.table)
