"""Both games and the shared controls take their verbs from one pool."""

import importlib
import pkgutil

import bot
from bot.routing import CONTROLS


def test_every_handler_is_routed_and_no_two_share_a_verb():
    found = [m for m in pkgutil.walk_packages(bot.__path__, "bot.") if "controls" in m.name]
    modules = [importlib.import_module(each.name) for each in found]
    handlers = [pair for module in modules for pair in getattr(module, "controls", {}).items()]
    assert sorted(verb for verb, _ in handlers) == sorted(CONTROLS)
