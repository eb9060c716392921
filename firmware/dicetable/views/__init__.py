"""What the table shows and sounds, as a function of the state and the time alone."""

from dataclasses import dataclass

from dicerules import RundtKlokka, ShutTheBox
from dicetable.editor import NO_DIE, Editor
from dicetable.state import Cue, State
from dicetable.views import sounds
from dicetable.views.base import ALL, FAST, GameView, blinking
from dicetable.views.rundt_klokka import RundtKlokkaView
from dicetable.views.shut_the_box import ShutTheBoxView
from dicevision import Status

_GAME_VIEWS: dict[str, type[GameView]] = {
    RundtKlokka.name: RundtKlokkaView,
    ShutTheBox.name: ShutTheBoxView,
}
_REFUSAL_FLASH = 0.4


@dataclass(frozen=True)
class View:
    lit: frozenset[int]  # of 1 to 12
    tone: float | None  # in hertz


def game_view(state: State) -> GameView:
    return _GAME_VIEWS[state.game.name](state)


def view(state: State, now: float) -> View:
    game = game_view(state)
    tone = sounds.tone_at(_tune(state, game), now - state.cued_at)
    return View(frozenset(_lit(state, game, now)), tone)


def _lit(state: State, game: GameView, now: float) -> set[int]:
    since_cue, age = now - state.cued_at, now - state.moved_at
    if state.editor:
        return blinking(_editor_lights(state.editor), since_cue)
    if state.cue is Cue.REFUSED and since_cue < _REFUSAL_FLASH and state.watching:
        return blinking(ALL, since_cue, FAST)
    if age < game.hold:
        return game.after_throw(age)
    if state.game.winning_seats:
        return blinking({seat + 1 for seat in state.game.winning_seats}, age - game.hold)
    lit = game.lit(min(age - game.hold, since_cue))
    if not (state.watching and state.dice_due):
        return lit
    match state.watching.status:
        case Status.BUSY:
            return lit ^ {int(now * 15) % 12 + 1}
        case Status.WAITING:
            return blinking(lit, now, FAST)
        case Status.HELP if since_cue % 2 < 1:
            return set(range(1 + int(since_cue * 4) % 2, 13, 2))
        case _:
            return lit


def _editor_lights(editor: Editor) -> set[int]:
    return set(range(1, 7)) if editor.face == NO_DIE else {editor.face}


def _tune(state: State, game: GameView) -> sounds.Tune:
    seat = state.game.seat
    match state.cue:
        case Cue.REFUSED:
            return sounds.REFUSED
        case Cue.HELP:
            return sounds.HELP
        case Cue.STEP:
            return sounds.STEP * (state.editor.index + 1 if state.editor else 1)
        case Cue.TURN:
            return sounds.STEP if seat is None or state.waits_for_ok else sounds.seat(seat)
        case Cue.MOVE if state.game.winning_seats:
            return sounds.padded(game.move_tune(), game.hold) + sounds.VICTORY
        case Cue.MOVE:
            call = sounds.seat(seat) if seat is not None and game.calls_seat else ()
            return sounds.padded(game.move_tune(), game.hold) + call
