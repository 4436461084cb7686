"""Every limit, set above real use and low enough that each card fits Discord."""

from datetime import timedelta

# At the table
NAME = 40
MEANS = 60
GOAL = 200
INTENT = 2_000
POST = 4_000
"""The longest message that Discord lets anyone send."""
ITEM_NAME = 32
ITEMS = 6
ITEM_BONUSES = 3
SIDE_SIZE = 8
PEOPLE = 40
INVITED = 25

MODIFIER = 99
STRIKES = 99
EVEN_MODIFIER = 4
"""What both sides have in a cup, and in an even duel for which nobody gave a modifier."""
POOL_DICE = 30
POINTS = 9

# Character sheets, and uploaded files
STAT_NAME = 50
STATS = 150
SHEET_BYTES = 16 * 1024 * 1024
SHEET_CHARACTERS = 5_000
SHEET_ROWS = 20_000
SHEET_CELLS = 250_000
SHEET_LIST = 100_000
SAVED_CHARACTERS = 100
SAVED_NPCS = 1_000
PREVIEW_LIFE = timedelta(hours=1)
FILE_READING = timedelta(seconds=30)
FILES_WAITING = 20
PICTURE_BYTES = 16 * 1024 * 1024
PICTURE_PIXELS = 50_000_000
WEBP_PIXELS = 12_500_000
"""Pillow takes four times as much memory to decode a WebP as a PNG."""
PICTURE_SIDE = 65_535
FILE_SENT = 8 * 1024 * 1024

# Gods & Monsters
ABILITY = 40
LEVEL = 40
TOTAL = 9_999
FIELDS = 12
FIELD_LEVEL = 20
SKILLS = 10
ATTACK_FORMS = 6
ATTACKS = 12
DAMAGE_DICE = 30
DAMAGE_SIDES = 100
SURVIVOR_BYTES = 16 * 1024
SURVIVOR_TEXT = 4_000
OBSTACLE_SIZE = 100
SURVIVORS = 25
RESTED_AT_ONCE = 12
ROUNDS = 200

# Dice expressions
ROLL_TEXT = 200
ROLL_DICE = 100
ROLL_DICE_WITH_REROLLS = 130
ROLL_SIDES = 1_000
ROLL_BRACKETS = 10
ROLL_TERMS = 20
ROLL_STATS = 3
ROLL_TOTAL = 1_000_000_000

HOUSE_RULESETS = 20

# Encounters
ENCOUNTERS = 100
ENCOUNTER_BYTES = 64 * 1024
ENCOUNTER_TITLE = 60
SCENE = 1_500
STATS_CALLED_FOR = 6
OUTCOME = 600

# Cups
CUP_FEWEST = 3
CUP_MOST = 64
CUPS_IN_A_CHANNEL = 5
CUPS_FOR_AN_ORGANISER = 10
CUP_DEADLINE = timedelta(days=1)
CUP_UNBEGUN = timedelta(days=30)

# Open conflicts
OPEN_FOR_A_PERSON = 25
OPEN_IN_A_SERVER = 500
OPENED_IN_A_MINUTE = 10

# Time
SHORTEST_DEADLINE = timedelta(minutes=1)
LONGEST_DEADLINE = timedelta(days=30)
LOBBY_LIFE = timedelta(days=7)
LOBBY_NOTICE = timedelta(days=1)
UNTIL_ABANDONED = timedelta(days=7)
UNTIL_SEALED = timedelta(days=1)
UNTIL_A_FIXTURE_IS_SEALED = timedelta(minutes=5)
UNTIL_CLAIMABLE = timedelta(days=7)
AT_THE_TABLE = timedelta(minutes=10)
KEPT_AFTER_REMOVAL = timedelta(days=30)
KEPT_AFTER_AN_UPGRADE = timedelta(days=30)
