"""A scene, as the table is shown it before the lobby."""

from bot.kit.card import Card, says
from bot.kit.descriptions import quoted
from bot.kit.text import bold
from engine.table.history import Entry, SceneSet
from engine.table.people import Words


def scene(title: str, text: str) -> Card:
    return says(f"🎬 {bold(title)}", quoted(Words(text)))


def told(entry: Entry, event: SceneSet) -> Card:
    title, _, text = entry.words.partition("\n")
    return scene(title, text) + Card(scene_picture=event.picture) if title else Card()
