"""The new games that the button menu offers: who plays, and by which rules."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from dicerules import Game
from dicerules.game import MOST_PLAYERS, stand_ins
from dicetable.config.model import Config
from dicetable.core.events import Skill, Start
from dicetable.core.journal import Position
from dicetable.core.menu import MenuItem, Option
from dicetable.core.phrase import Phrase
from dicetable.games.kit import GameKit
from dicetable.words import default_name, say

Remembered = Callable[[str], Any]  # a saved setting by its key, or None


@dataclass(frozen=True)
class _Player:
    name: str
    colour: int
    skill: Skill | None = None


def default_names(config: Config) -> tuple[str, ...]:
    numbers = range(1, config.seats + 1)
    return tuple(say(Phrase("names.player", number=each), config.language) for each in numbers)


class NewGames:
    """Offers each game first to those who played the last one.

    The rules and head starts are those last chosen on the page, and otherwise the config's.
    """

    def __init__(
        self, kits: Sequence[GameKit[Any]], config: Config, remembered: Remembered
    ) -> None:
        self._kits, self._config, self._remembered = kits, config, remembered

    def options(self, position: Position | None) -> list[Option]:
        present = _present(position) if position else self._configured()
        groups = self._groups(present)
        return [option for kit in self._kits for option in self._entries(kit, groups, present)]

    def _configured(self) -> list[_Player]:
        return [_Player(name, seat) for seat, name in enumerate(self._config.family.players)]

    def _groups(self, present: list[_Player]) -> list[list[_Player]]:
        """Those who may sit down: one player, two and so on, and then one against the table."""
        table = say(Phrase("names.table"), self._config.language)
        named = [each for each in present if not (each.skill or default_name(each.name))]
        everyone = self._configured() or named
        for name in default_names(self._config)[len(everyone) :] + default_names(self._config):
            everyone = _with(everyone, name)
        groups = [everyone[:count] for count in range(1, self._config.seats + 1)]
        groups.append(_with(everyone[:1], table, self._config.opponent))
        return groups if present in groups else [present, *groups]

    def _entries(
        self, kit: GameKit[Any], groups: list[list[_Player]], present: list[_Player]
    ) -> Iterator[Option]:
        """The game, and beside it its short form if it has one."""
        configured = self._config.new_game(kit.rules.name, stand_ins(kit.rules))
        game = self._with_remembered_rules(configured)

        def seated(item: MenuItem, **changed: Any) -> Option:
            variant = game.start(game.players, **game.rules | changed)
            return self._seating(item, variant, groups, present)

        if not (short := kit.short):
            yield seated(MenuItem.GAME)
            return
        full, chosen = getattr(configured, short.rule), getattr(game, short.rule)
        long = seated(MenuItem.GAME, **{short.rule: max(full, chosen)})
        yield replace(long, minutes=short.minutes(long.game))
        allowed = game.house_rules()[short.rule].allowed
        lengths = tuple(
            replace(seated(MenuItem.LENGTH, **{short.rule: length}), number=int(length))
            for length in allowed
        )
        first = allowed.index(chosen if chosen < full else short.length)
        about = lengths[first].game
        yield Option(MenuItem.SHORT_GAME, None, lengths, first, about, 0, short.minutes(about))

    def _with_remembered_rules(self, game: Game) -> Game:
        try:
            chosen = game.start(game.players, **game.rules | (self._remembered(game.name) or {}))
            self._config.check_fits(chosen)
        except (TypeError, ValueError):  # they were saved on a table with other parts
            return game
        return chosen

    def _seating(
        self, item: MenuItem, game: Game, groups: list[list[_Player]], present: list[_Player]
    ) -> Option:
        """The option that leads to a game like this for each group that can play it."""
        groups = [
            group
            for group in groups
            if len(group) >= game.fewest_players and not all(each.skill for each in group)
        ]
        first = groups.index(present) if present in groups else list(map(len, groups)).index(2)
        starts = [self._start(game, group) for group in groups]
        inside = tuple(Option(MenuItem.SEATS, start, game=start.game) for start in starts)
        return Option(item, None, inside, first, starts[first].game)

    def _start(self, game: Game, group: list[_Player]) -> Start:
        amounts = self._head_starts(game.name)
        head_start = {
            each.name: min(amounts.get(each.name.casefold(), 0), game.most_head_start)
            for each in group
        }
        return Start(
            game.start(list(head_start), head_start=head_start, **game.rules),
            tuple(each.skill for each in group),
            tuple(each.colour for each in group),
        )

    def _head_starts(self, name: str) -> dict[str, int]:
        """By the players' names, casefolded."""
        amounts = self._remembered(f"{name} head start")
        if not isinstance(amounts, dict):
            amounts = self._config.family.head_start.get(name, {})
        return {who.casefold(): n for who, n in amounts.items() if type(n) is int and n > 0}


def _present(position: Position) -> list[_Player]:
    start, game = position.start, position.match.game
    return [
        _Player(game.players[seat], start.colour_of(seat), start.skill_of(seat))
        for seat in game.present
    ]


def _with(players: list[_Player], name: str, skill: Skill | None = None) -> list[_Player]:
    """Those players and one more in the first free colour, unless the name or all are taken."""
    free = sorted(set(range(MOST_PLAYERS)) - {each.colour for each in players})
    if not free or name.casefold() in {each.name.casefold() for each in players}:
        return players
    return [*players, _Player(name, free[0], skill)]
