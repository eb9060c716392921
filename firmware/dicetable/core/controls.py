"""What a button means just now: a new state, or something to be played."""

from dataclasses import replace

from dicetable.core.editor import Editor, Purpose
from dicetable.core.errors import TableError
from dicetable.core.events import (
    Button,
    Close,
    Fix,
    HandOver,
    Hint,
    Move,
    Pressed,
    ThrowDice,
    TilePressed,
    Undo,
)
from dicetable.core.house import House
from dicetable.core.menu import Menu, MenuItem
from dicetable.core.state import Cue, State


def pressed(state: State, press: Pressed, house: House, now: float) -> State | Move | Hint:
    """What comes of a press."""
    ok_is_stuck = any(Button.OK in fault.stuck for fault in state.faults)
    if ok_is_stuck and press == Pressed(Button.NEXT, held=True):
        press = Pressed(Button.OK)
    if state.menu:
        return _in_menu(state, state.menu, press.button, now)
    game_is_done = state.game.over and press.button is not Button.UNDO and not state.editor
    if house.games and (game_is_done or press == Pressed(Button.OK, held=True)):
        return with_menu(state, house, now)
    if state.editor:
        return _in_editor(state, state.editor, press.button, now)
    return state.position.rematch if game_is_done else _in_game(state, press, now)


def with_menu(state: State, house: House, now: float, *, has_game: bool = True) -> State:
    menu = Menu.of(house.games, state.position if has_game else None, len(house.names))
    return replace(state, menu=menu).cued(Cue.MENU, now)


def tile_pressed(state: State, press: TilePressed, now: float) -> State | Move:
    tile = press.tile
    picked = state.picked if press.picked == (tile in state.picked) else state.picked ^ {tile}
    fitting = [tiles for tiles in state.game.choices if picked <= set(tiles)]
    if not fitting or state.menu or state.editor or state.own_skill:
        raise TableError("refused.tile", tile=tile)
    if len(picked) == len(fitting[0]):
        return Close(fitting[0])
    hinted = state.game.choices[state.choice] if state.advice else None
    choice = state.game.choices.index(hinted if hinted in fitting else fitting[0])
    return replace(state, picked=picked, choice=choice).cued(Cue.STEP, now)


def _in_menu(state: State, menu: Menu, button: Button, now: float) -> State | Move:
    option = menu.option
    further: Menu | None
    if button is not Button.OK:
        further = menu.stepped() if button is Button.NEXT else menu.back()
    elif option.move:
        return option.move
    elif option.item is MenuItem.REALLY_OFF:
        return replace(state, switched_off=True)
    else:
        further = menu.entered() if option.inside else None
    return replace(state, menu=further).cued(Cue.STEP if further else Cue.TURN, now)


def _in_game(state: State, press: Pressed, now: float) -> State | Move | Hint:
    button, choices = press.button, state.game.choices
    if button is Button.UNDO:
        return _correction(state, now) if press.held else Undo()
    if state.own_skill:
        return state.cued(Cue.TURN, now)
    if state.waits_for_ok:
        if button is Button.OK:
            return HandOver()
        raise TableError("refused.turn_is_over")
    if button is Button.OK:
        if choices:
            return Close(choices[state.choice])
        return state.cued(Cue.FAULT if state.faults else Cue.TURN, now)
    if press.held:
        return Hint()
    if choices:
        following = (state.choice + 1) % len(choices)
        return replace(state, choice=following, picked=frozenset()).cued(Cue.STEP, now)
    return state.cued(Cue.STEP, now, Editor.of(Purpose.ENTER, (1, 1), state.dice_due))


def _correction(state: State, now: float) -> State:
    thrown = state.position.by_people.last_throw
    if thrown is None:
        raise TableError("refused.nothing_to_correct")
    due = thrown.undo().game.dice_due
    return state.cued(Cue.STEP, now, Editor.of(Purpose.CORRECT, thrown.dice, due))


def _in_editor(state: State, editor: Editor, button: Button, now: float) -> State | Move:
    if button is Button.UNDO:
        return state.cued(Cue.TURN, now)
    if button is Button.NEXT:
        return state.cued(Cue.STEP, now, editor.stepped())
    if editor.index == 0:
        return state.cued(Cue.STEP, now, replace(editor, index=1))
    return Fix(editor.dice) if editor.purpose is Purpose.CORRECT else ThrowDice(editor.dice)
