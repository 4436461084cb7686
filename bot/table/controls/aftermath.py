"""The closing card's controls for terms and for the GM's outcome."""

from bot.table.cards import aftermath
from bot.table.tap import Controls, Tap
from engine.table.aftermath import AnswerTerms, OfferTerms, WriteOutcome

controls = Controls()
controls.opens("offer", OfferTerms, aftermath.terms_form)
controls.opens("outcome", WriteOutcome, aftermath.outcome_form)


@controls.on("offer!")
async def offer_terms(tap: Tap) -> None:
    await tap.play_in_public(OfferTerms(tap.fields["terms"]))


@controls.on("accord")
async def answer_terms(tap: Tap) -> None:
    await tap.play_in_public(AnswerTerms(int(tap.id.args[0]), accept=tap.id.args[1] == "1"))


@controls.on("outcome!")
async def write_outcome(tap: Tap) -> None:
    if tap.changed:
        await tap.play_in_public(WriteOutcome(tap.fields["outcome"]))
    else:  # Terms may have been settled while the form was open.
        await tap.say("Nothing was changed.")
