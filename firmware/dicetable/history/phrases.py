"""Past games as phrases, for the terminal and the page."""

from collections.abc import Mapping
from typing import Any

from dicerules import Dice
from dicetable.core.phrase import Phrase
from dicetable.games import PLUGINS, change_news
from dicetable.history.fairness import ENOUGH_FACES

Data = Mapping[str, Any]  # as the archive gives it
MoveLine = tuple[int | None, Dice, list[Phrase], str]


def result_phrase(game: Data) -> Phrase:
    if game["winners"]:
        return Phrase("history.won_by", players=game["winners"])
    return Phrase("history.finished") if game["finished"] else Phrase("history.unfinished")


def record_phrases(player: Data) -> list[Phrase]:
    """Each of the player's best scores, with the name of its game."""
    return [
        Phrase(
            "history.record",
            game=Phrase(f"{best['game']}.title"),
            record=PLUGINS[best["game"]].history.describe_record(best),
        )
        for best in player["best"]
    ]


def throw_phrases(game: str, throw: Data) -> list[Phrase]:
    """What the throw did and, if it was corrected, what it was first taken for."""
    phrases = [PLUGINS[game].history.describe_throw(throw)]
    if "first_reading" in throw:
        phrases.append(Phrase("history.first_reading", dice=throw["first_reading"]))
    return phrases


def move_lines(details: Data) -> list[MoveLine]:
    """Each move in order: the throw's number and dice, what it did, and where it came from.

    A skip, a join or a leave has no number and no dice.
    """
    lines: list[MoveLine] = [
        (number, throw["dice"], throw_phrases(details["game"], throw), throw["origin"])
        for number, throw in enumerate(details["throws"], 1)
    ]
    for change in reversed(details["changes"]):
        lines.insert(change["after"], (None, (), [change_news(change)], change["origin"]))
    return lines


def dice_phrases(dice: Data) -> list[Phrase]:
    """The verdict on the dice, and then the figures behind it."""
    phrases = [Phrase(f"verdicts.{dice['verdict']}", faces=ENOUGH_FACES)]
    if dice["p"] is not None and dice["p"] < 0.001:
        phrases.append(Phrase("history.tiny_p", chi_squared=dice["chi_squared"]))
    elif dice["p"] is not None:
        phrases.append(Phrase("history.p", chi_squared=dice["chi_squared"], p=dice["p"]))
    if readings := dice["readings"]:
        corrected = dice["corrected"]
        phrases.append(
            Phrase(
                "history.corrected",
                corrected=corrected,
                readings=readings,
                share=corrected / readings,
            )
        )
    return phrases
