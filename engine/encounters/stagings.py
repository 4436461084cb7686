"""The games that have encounters, by name. A file that names none is for the first."""

from typing import Any

from engine.encounters import scripted, survival
from engine.encounters.encounter import Staging

STAGINGS: dict[str, Staging[Any]] = {"scripted": scripted.STAGING, "survival": survival.STAGING}
