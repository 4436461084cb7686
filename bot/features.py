"""The one list of the bot's features. Games are offered on `/feint` in this order."""

from bot.characters.feature import CHARACTERS
from bot.cups.feature import CUPS
from bot.duels.feature import DUELS
from bot.encounters.feature import ENCOUNTERS
from bot.home.feature import HOME
from bot.privacy.feature import PRIVACY
from bot.reference.feature import REFERENCE
from bot.roll.feature import ROLL
from bot.scripted.feature import SCRIPTED
from bot.settings.feature import SETTINGS
from bot.survival.feature import SURVIVAL
from bot.table.feature import TABLE

FEATURES = (
    HOME,
    TABLE,
    SCRIPTED,
    SURVIVAL,
    ENCOUNTERS,
    DUELS,
    CUPS,
    CHARACTERS,
    ROLL,
    REFERENCE,
    SETTINGS,
    PRIVACY,
)
