"""Options that several commands share."""

import inspect
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Collection
from pathlib import Path

from dicerules import GAMES, Game, OneDie, Scoring
from dicetable.config.file import BUILDS
from dicetable.config.model import Config
from dicetable.errors import TableError
from dicetable.hardware.wires import Wires, real_wires
from dicetable.sim.camera import SimulatedCamera
from dicetable.sim.wires import Emulation
from dicevision import Tray

_INSTALLED_CONFIG = "/etc/dicetable/table.toml"
_HOUSE_RULES = ("extra_throw", "both_dice", "tiles", "one_die", "scoring", "rounds", "roll_off")


def add_house_rules(parser: ArgumentParser) -> None:
    clock = parser.add_argument_group("Rundt klokka", argument_default=SUPPRESS)
    clock.add_argument("--extra-throw", action="store_true", help="throw again after a hit")
    clock.add_argument("--both-dice", action="store_true", help="each die may hit a number")
    box = parser.add_argument_group("Shut the Box", argument_default=SUPPRESS)
    box.add_argument("--tiles", type=int, metavar="N", help="9 (default), 10 or 12")
    box.add_argument(
        "--one-die",
        type=str.lower,
        metavar="RULE",
        help=f"when one die may be thrown: {', '.join(OneDie)} (the first is the default)",
    )
    box.add_argument("--scoring", type=str.lower, metavar="KIND", help=" or ".join(Scoring))
    box.add_argument("--rounds", type=int, metavar="N", help="turns for each player (default 1)")
    box.add_argument("--roll-off", action="store_true", help="throw for who starts")


def new_game(options: Namespace) -> Game:
    kind = GAMES[options.game]
    rules = {name: getattr(options, name) for name in _HOUSE_RULES if name in options}
    for name in rules:
        if name not in inspect.signature(kind.start).parameters:
            flag = name.replace("_", "-")
            raise TableError(f"--{flag} is not a rule of {kind.title}: leave it out.")
    return kind.start(options.players.split(","), **rules)


def add_tray(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--tray",
        metavar="L,T,R,B",
        help="ignore dice outside these edges, each a share of the picture: 0.2,0,0.8,1",
    )


def tray_of(options: Namespace, default: Tray | None = None) -> Tray:
    if options.tray is None:
        return default or Tray()
    try:
        left, top, right, bottom = map(float, options.tray.split(","))
    except ValueError:
        raise TableError("--tray takes four numbers, such as 0.2,0,0.8,1.") from None
    return Tray(left, top, right, bottom)


def add_dice(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--dice",
        type=str.lower,
        choices=[*"123456", "any"],
        help="how many dice make a throw (default 2)",
    )


def due_of(options: Namespace, default: Collection[int] | None = None) -> Collection[int]:
    if options.dice is None:
        return default or (2,)
    return range(1, 81) if options.dice == "any" else (int(options.dice),)


def add_config(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--config",
        default="table.toml" if Path("table.toml").exists() else _INSTALLED_CONFIG,
        metavar="FILE",
        help=f"a TOML file (default ./table.toml, else {_INSTALLED_CONFIG}), "
        f"or a ready build: {', '.join(BUILDS)}",
    )
    parser.add_argument("--emulate", action="store_true", help="use emulated parts, not a Pi's")


def wires_of(options: Namespace, config: Config) -> Wires:
    if not options.emulate:
        return real_wires(config)
    return Emulation(config, SimulatedCamera(None, (1280, 720))).wires


def add_pause(parser: ArgumentParser) -> None:
    parser.add_argument("--pause", action="store_true", help="pause a running service unasked")
