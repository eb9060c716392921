"""A table's seats and button menu, from its config."""

from collections.abc import Iterator, Sequence
from typing import Any

from dicerules import Game
from dicetable.config.model import Config
from dicetable.core.events import Amount, Start, Voice
from dicetable.core.house import House
from dicetable.core.menu import MenuItem, Option, game_option
from dicetable.core.phrase import Phrase
from dicetable.games.kit import GameKit
from dicetable.words import say


def house_for(
    kits: Sequence[GameKit[Any]], config: Config, *, menu: bool, hands_over: bool
) -> House:
    games = tuple(_options(kits, config)) if menu else ()
    voice = Voice(config.voice.volume, Amount(config.voice.say))
    return House(_names(config), games, hands_over, config.throw_hands_over, voice)


def _names(config: Config) -> tuple[str, ...]:
    numbers = range(1, config.seats + 1)
    return tuple(say(Phrase("names.player", number=each), config.language) for each in numbers)


def _options(kits: Sequence[GameKit[Any]], config: Config) -> Iterator[Option]:
    """Each game, and then the short form of each that has one."""
    games = [config.new_game(kit.rules.name, _names(config)) for kit in kits]
    for game in games:
        yield game_option(MenuItem.GAME, _seatings(game, config))
    for kit, game in zip(kits, games, strict=True):
        if kit.length:
            lengths = tuple(
                game_option(MenuItem.LENGTH, _seatings(game, config, **{kit.length: n}), int(n))
                for n in game.house_rules()[kit.length].allowed
            )
            yield Option(MenuItem.SHORT_GAME, None, lengths, len(lengths) // 3, game)


def _seatings(game: Game, config: Config, **changed: Any) -> list[Start]:
    """The game for each number of players, and then for one against the table."""
    names, rules = game.players, {**game.rules, **changed}
    counts = range(game.fewest_players, len(names) + 1)
    duel = game.start([names[0], say(Phrase("names.table"), config.language)], **rules)
    return [
        *(Start(game.start(names[:count], **rules)) for count in counts),
        Start(duel, (None, config.opponent)),
    ]
