from bot.kit.card import Card, Colour, new_block, says
from bot.kit.render import message
from bot.kit.text import escape


def blocks(card):
    return [(embed.description, embed.colour.value) for embed in message(card)["embeds"]]


async def test_a_result_and_what_comes_next_are_two_embeds_of_different_colours():
    card = says("Story", "Roll") + new_block() + says("Next") + Card(colour=Colour.WAITING)
    assert blocks(card) == [("Roll", Colour.RESULT), ("Next", Colour.WAITING)]


async def test_an_empty_block_is_left_out():
    assert blocks(says("Story") + new_block() + says("Next")) == [("Next", Colour.PLAIN)]
    assert blocks(says("Story", "Roll") + new_block()) == [("Roll", Colour.RESULT)]


async def test_users_text_cannot_start_a_block():
    assert len(blocks(says("Story", escape("one\ftwo")))) == 1
