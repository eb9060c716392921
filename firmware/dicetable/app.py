"""Puts a table together, for `run`, `sim`, `play` and the tests alike."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

from dicetable import games
from dicetable.config.model import Config
from dicetable.core.errors import TableError
from dicetable.core.events import ButtonsFitted, Event, Help, Origin, Part, PartFault, Start
from dicetable.core.journal import Journal
from dicetable.core.keeper import Keeper
from dicetable.core.loop import Loop
from dicetable.core.opponent import Opponent
from dicetable.core.options import TableOptions
from dicetable.core.phrase import Phrase
from dicetable.core.state import State
from dicetable.core.table import Table
from dicetable.core.threads import in_thread
from dicetable.drivers.build import built
from dicetable.drivers.speaker import Speaker
from dicetable.drivers.wires import Wires
from dicetable.history.results import results_of
from dicetable.inputs.recent import RecentFrames
from dicetable.inputs.watcher import Watcher
from dicetable.page.pairing import Pairing
from dicetable.page.site import Site
from dicetable.publish.events import EventStream
from dicetable.store.corrections import Corrections
from dicetable.store.games import Store
from dicetable.store.settings import Settings
from dicetable.terminal.json_lines import print_json
from dicetable.terminal.log import Logbook
from dicetable.views.table import table_view
from dicetable.voice.announcer import Announcer
from dicetable.voice.clips import Clips
from dicetable.voice.talker import Talker
from dicetable.words import say
from dicevision import Tray
from dicevision.live import LiveCamera

if TYPE_CHECKING:  # it brings the renderer, for which a real table has no use
    from dicetable.sim.simulation import Simulation

_log = logging.getLogger(__name__)

FirstGame = Journal | Future[Journal | None] | None


def open_store(folder: Path) -> Store:
    return Store(folder, results_of)


def first_game(
    start: Start | None, store: Store, config: Config, patience: float | None = 0.5
) -> FirstGame:
    """A new game if there is a `start`, else the last one played, if it fits this table.

    If that takes over `patience` seconds to load, it is left to come, so that the table can start.
    """
    if start:
        return Journal(start, time.time())
    loading = store.resume()
    last = in_thread("resume", lambda: _if_it_fits(loading.result(), config))
    return last.result() if wait([last], patience).done else last


def _if_it_fits(journal: Journal | None, config: Config) -> Journal | None:
    if journal is None:
        return None
    if misfit := _misfit(journal, config):
        _log.warning(say(Phrase("command.not_resumed", reason=misfit), config.language))
        return None
    journal.replaced = tuple(each for each in journal.replaced if not _misfit(each, config))
    return journal


def _misfit(journal: Journal, config: Config) -> Phrase | None:
    """Why this table has not the parts for that game, if it has not."""
    try:
        config.check_fits(journal.position.start.game)
    except TableError as error:
        return error.phrase
    return None


def _help_key(config: Config) -> str:
    """What was set on the page holds only until the config asks for something else."""
    return f"help in place of {config.family.help}"


def _as_last_set(usual: TableOptions, config: Config, settings: Settings) -> TableOptions:
    saved = settings.get(_help_key(config))
    how_soon = Help(saved) if saved in list(Help) else usual.help
    return replace(usual, voice=settings.voice(usual.voice), help=how_soon)


class App:
    """A table with its parts and its loop. A camera, the page and other screens can be added.

    Without a `menu` it plays only the `journal`'s game and its rematches. With `settings`, it
    remembers what the players have set. `on_page` says that the page is where people play.
    """

    def __init__(
        self,
        config: Config,
        wires: Wires,
        store: Store | None,
        journal: FirstGame,
        *,
        opponent: Opponent | None = None,
        settings: Settings | None = None,
        on_page: bool = False,
        menu: bool = True,
        hands_over: bool = True,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.config, self._clock = config, clock
        self._fitted, self._added = ExitStack(), ExitStack()
        self._announcer: Announcer | None = None
        self.parts = self._fitted.enter_context(built(config, wires))
        usual = games.table_options(
            config, settings, menu=menu, hands_over=hands_over, on_page=on_page
        )
        self._coming = journal if isinstance(journal, Future) else None
        self.table = Table(
            None if isinstance(journal, Future) else journal,
            clock(),
            advisers=games.ADVISERS,
            options=_as_last_set(usual, config, settings) if settings else usual,
            opponent=opponent,
        )
        self.keeper = Keeper(self.table, store, clock())
        self.loop = Loop(self.table, self.keeper, lambda now: self.parts.buttons.poll(now), clock)
        # The parts come first, so that a screen which reads their pins sees the present.
        self.loop.screens += [self, Logbook(config.language)]
        self.loop.chores.append(self._resume_when_loaded)
        if settings:
            self._save_changes(usual, settings)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        # The parts are put to rest first, since a camera that hangs can be slow to let go.
        with self._added:
            self._fitted.close()

    def fit_parts(self, config: Config, wires: Wires) -> None:
        """Connect the lights, flaps, buzzer and buttons, in place of any that were there."""
        self._fitted.close()
        self.parts = self._fitted.enter_context(built(config, wires))
        self.loop.put(ButtonsFitted(config.buttons is not None))

    def show(self, state: State, event: Event | None) -> None:
        """As one of the loop's screens, it drives the parts and the voice."""
        now = self._clock()
        view = table_view(games.view_of(state), now, games.menu_lights)
        if announcer := self._announcer:
            announcer.follow(state, now)
            view = replace(view, tone=None) if announcer.speaks else view
        if view.tone:
            self.loop.stay_awake()  # a tune's notes are shorter than a dozing step
        for fault in self.parts.show(view, now):
            self.loop.put(fault)

    def _resume_when_loaded(self) -> None:
        if self._coming and self._coming.done() and not self.keeper.holds:
            journal, self._coming = self._coming.result(), None
            if journal:
                self.table.resume(journal, now := self._clock())
                self.keeper.keep(now)

    def _save_changes(self, usual: TableOptions, settings: Settings) -> None:
        """Save the voice and the help whenever the players change them."""
        saved = self.table.state

        def save_if_changed() -> None:
            nonlocal saved
            # Nobody waits for the result: a disk that fails is already reported by the store.
            state = self.table.state
            if state.voice != saved.voice:
                settings.save_voice(usual.voice, state.voice)
            if state.help != saved.help:
                settings.update({_help_key(self.config): state.help})
            saved = state

        self.loop.chores.append(save_if_changed)

    def dice_due(self) -> tuple[int, ...]:
        return self.table.state.dice_due

    def watch(self, camera: LiveCamera | None, tray: Tray, origin: Origin) -> Watcher:
        """Count throws from the camera. With None, the caller hands the watcher its frames."""
        megabytes = self.config.history.keep_frames_mb
        recent = RecentFrames(megabytes * 1_000_000) if megabytes else None
        watcher = Watcher(tray, self.dice_due, self.loop.put, origin, recent)
        self.loop.screens.append(watcher)
        if camera:
            self._added.enter_context(watcher.reading(camera))
        return watcher

    def keep_corrections(self, folder: Path) -> None:
        """Keep the pictures of corrected throws, if the config asks for that."""
        if megabytes := self.config.history.keep_corrected_mb:
            corrections = Corrections(folder / "corrected", megabytes * 1_000_000)
            self.loop.screens.append(self._added.enter_context(closing(corrections)))

    def speak(self, speaker: Speaker, folder: Path) -> None:
        """Speak in place of the buzzer, whenever the speaker works. `folder` may have clips."""
        clips = Clips(folder, self.config.language)
        talker = Talker(speaker, clips, lambda why: self.loop.put(PartFault(Part.SPEAKER, why)))
        self._announcer = self._added.enter_context(closing(Announcer(talker)))

    def publish(self, *, to_stdout: bool) -> None:
        """Tell other programs what happens: the config's MQTT broker, and standard output."""
        if to_stdout:
            self.loop.screens.append(EventStream(print_json))
        if self.config.mqtt:
            from dicetable.publish.mqtt import Publisher  # paho takes memory

            publisher = Publisher(self.config.mqtt, self.config.language)
            self.loop.screens.append(self._added.enter_context(closing(publisher)))

    def serve(
        self,
        ports: tuple[int, ...],
        settings: Settings,
        watcher: Watcher,
        camera_name: str,
        *,
        pairing: Pairing | None = None,
        simulation: "Simulation | None" = None,
    ) -> int:
        """Serve the page on the first of the ports that is free, and return that port."""
        from dicetable.page.server import Server  # slow to import

        site = Site(self.loop.put, self.config, settings, watcher, camera_name, pairing, simulation)
        server = self._added.enter_context(closing(Server(site, *ports)))
        self.loop.screens.append(server)
        return server.port
