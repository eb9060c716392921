"""What each event does to the game."""

import time
from collections.abc import Sequence
from dataclasses import replace

from dicerules import Game, RuleError
from dicetable.editor import Editor, Purpose
from dicetable.errors import TableError
from dicetable.events import (
    Button,
    Close,
    Event,
    Fault,
    Fix,
    HandOver,
    Move,
    Origin,
    Played,
    Pressed,
    Sighted,
    Start,
    Throw,
    TilePressed,
    Undo,
    Unusable,
    Watching,
)
from dicetable.journal import Journal
from dicetable.menu import Menu
from dicetable.state import Cue, State


class Table:
    """With `hands_over`, a turn that ends waits for OK, so that no one throws for the next.

    A table with `games` has a button menu that offers them, and with no `game` it starts there.
    """

    def __init__(
        self, game: Game | None, now: float, *, hands_over: bool, games: Sequence[list[Game]] = ()
    ) -> None:
        self._hands_over, self._games = hands_over, list(games)
        self.journal = Journal(game or games[0][0])
        self.state = State(self.journal.position, now, Cue.MOVE, now)
        if game is None:
            self._show_menu(Menu(self._games, last=None), Cue.MENU, now)
        self._last_sighting: int | None = None

    def handle(self, event: Event, now: float) -> None:
        """A refused event changes nothing but `state.refusal` and the sound."""
        try:
            match event:
                case Played(move, origin):
                    self._play(move, origin, now)
                case Sighted():
                    self._sighted(event, now)
                case Pressed():
                    self._pressed(event, now)
                case TilePressed(tile):
                    self._tile_pressed(tile, now)
                case Fault():
                    self._fault(event, now)
                case Watching():
                    self._watching(event, now)
                case Unusable(reason):
                    raise TableError(reason)
        except (RuleError, TableError) as error:
            self.state = replace(self.state, cue=Cue.REFUSED, cued_at=now, refusal=str(error))

    def _cue(self, cue: Cue, now: float, editor: Editor | None = None) -> None:
        self.state = replace(self.state, cue=cue, cued_at=now, editor=editor, refusal="")

    def _play(self, move: Move, origin: Origin, now: float) -> None:
        self.journal.append(move, origin, time.time())
        position = self.journal.position
        waits = self._hands_over and position.just_thrown and position.match.game.changes_hands
        self.state = State(
            position,
            now,
            Cue.MOVE,
            now,
            waits_for_ok=waits and origin is not Origin.TYPED,
            watching=self.state.watching,
            faults=self.state.faults,
        )

    def _sighted(self, sighted: Sighted, now: float) -> None:
        state, editor = self.state, self.state.editor
        still_asking = editor and editor.purpose is Purpose.CONFIRM
        if sighted.number == self._last_sighting and not still_asking:
            return
        self._last_sighting = sighted.number
        if state.menu:
            raise TableError("That throw is not counted: the menu is open.")
        if editor and editor.purpose is Purpose.CORRECT:
            raise TableError("That throw is not counted: finish the correction first.")
        if state.waits_for_ok:
            raise TableError("That throw is not counted: press OK to start the next turn.")
        if sighted.doubt and state.dice_due:
            reason = sighted.doubt.sentence
            self._cue(
                Cue.HELP, now, Editor.of(Purpose.CONFIRM, sighted.dice, state.dice_due, reason)
            )
        else:
            self._play(Throw(sighted.dice), sighted.origin, now)

    def _watching(self, watching: Watching, now: float) -> None:
        self.state = replace(self.state, watching=watching)
        if watching.trouble and self.state.dice_due and not self.state.editor:
            self._cue(Cue.HELP, now)

    def _fault(self, fault: Fault, now: float) -> None:
        state = self.state
        others = tuple(each for each in state.faults if each.part is not fault.part)
        self.state = replace(
            state, faults=(*others, fault) if fault.trouble else others, refusal=""
        )
        # A button that sticks first passes for one that is held. Close what that opened.
        if Button.OK in fault.stuck and state.menu and state.menu.last:
            self.state = replace(self.state, menu=None)
        if fault.trouble:
            self._cue(Cue.FAULT, now, None if fault.stuck else state.editor)

    def _pressed(self, pressed: Pressed, now: float) -> None:
        state = self.state
        ok_is_stuck = any(Button.OK in fault.stuck for fault in state.faults)
        if ok_is_stuck and pressed == Pressed(Button.NEXT, held=True):
            pressed = Pressed(Button.OK)
        if state.menu:
            self._in_menu(state.menu, pressed.button, now)
        elif self._games and pressed == Pressed(Button.OK, held=True):
            self._open_menu(now)
        elif state.editor:
            self._edit(state.editor, pressed.button, now)
        else:
            self._in_game(pressed, now)

    def _open_menu(self, now: float) -> None:
        self._show_menu(Menu(self._games, self.state.position.start), Cue.MENU, now)

    def _show_menu(self, menu: Menu | None, cue: Cue, now: float) -> None:
        self.state = replace(self.state, menu=menu)
        self._cue(cue if menu else Cue.TURN, now)

    def _in_menu(self, menu: Menu, button: Button, now: float) -> None:
        if button is not Button.OK:
            self._show_menu(menu.stepped() if button is Button.NEXT else menu.back(), Cue.STEP, now)
            return
        match menu.picked():
            case Menu() as further:
                self._show_menu(further, Cue.STEP, now)
            case Game() as game:
                self._play(Start(game), Origin.BUTTON, now)
            case None:
                self.state = replace(self.state, switched_off=True)

    def _tile_pressed(self, tile: int, now: float) -> None:
        state = self.state
        picked = state.picked ^ {tile}
        fitting = [tiles for tiles in state.game.choices if picked <= set(tiles)]
        if not fitting or state.menu or state.editor:
            raise TableError(f"Tile {tile} cannot be closed now.")
        if len(picked) == len(fitting[0]):
            self._play(Close(fitting[0]), Origin.BUTTON, now)
        else:
            self.state = replace(state, picked=picked, choice=state.game.choices.index(fitting[0]))
            self._cue(Cue.STEP, now)

    def _in_game(self, pressed: Pressed, now: float) -> None:
        state, button = self.state, pressed.button
        choices = state.game.choices
        if button is Button.UNDO and pressed.held:
            self._open_correction(now)
        elif button is Button.UNDO:
            self._play(Undo(), Origin.BUTTON, now)
        elif state.game.over and self._games:
            self._open_menu(now)
        elif state.game.over:
            self._play(Start(state.position.start), Origin.BUTTON, now)
        elif choices and button is Button.OK:
            self._play(Close(choices[state.choice]), Origin.BUTTON, now)
        elif choices:
            self.state = replace(
                state, choice=(state.choice + 1) % len(choices), picked=frozenset()
            )
            self._cue(Cue.STEP, now)
        elif state.waits_for_ok and button is Button.OK:
            self._play(HandOver(), Origin.BUTTON, now)
        elif state.waits_for_ok:
            raise TableError("The turn is over: press OK to start the next.")
        elif button is Button.OK:
            self._cue(Cue.FAULT if state.faults else Cue.TURN, now)
        else:
            self._cue(Cue.STEP, now, Editor.of(Purpose.ENTER, (1, 1), state.dice_due))

    def _open_correction(self, now: float) -> None:
        thrown = self.state.position.match.last_throw
        if thrown is None:
            raise TableError("There is no throw to correct yet: throw the dice first.")
        due = thrown.undo().game.dice_due
        self._cue(Cue.STEP, now, Editor.of(Purpose.CORRECT, thrown.dice, due))

    def _edit(self, editor: Editor, button: Button, now: float) -> None:
        if button is Button.UNDO:
            self._cue(Cue.TURN, now)
        elif button is Button.NEXT:
            self._cue(Cue.STEP, now, editor.stepped())
        elif editor.index == 0:
            self._cue(Cue.STEP, now, replace(editor, index=1))
        elif editor.purpose is Purpose.CORRECT:
            self._play(Fix(editor.dice), Origin.BUTTON, now)
        else:
            self._play(Throw(editor.dice), Origin.BUTTON, now)
