"""Every limit on a conflict, set above real use and low enough that each card fits Discord."""

from datetime import timedelta

NAME = 40
MEANS = 60
GOAL = 200
INTENT = 300
ITEM_NAME = 32
ITEMS = 6
SIDE_SIZE = 3
PEOPLE = 40
INVITED = 25

MODIFIER = 99
STRIKES = 99

OPEN_FOR_A_PERSON = 25
OPEN_IN_A_SERVER = 500
OPENED_IN_A_MINUTE = 10

SHORTEST_DEADLINE = timedelta(minutes=1)
LONGEST_DEADLINE = timedelta(days=30)
LOBBY_LIFE = timedelta(days=7)
UNTIL_SEALED = timedelta(days=1)
UNTIL_CLAIMABLE = timedelta(days=7)
AT_THE_TABLE = timedelta(minutes=10)
KEPT_AFTER_REMOVAL = timedelta(days=30)
