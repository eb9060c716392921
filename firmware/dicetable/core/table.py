"""What each event does to the game."""

import time
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from dicerules import RuleError
from dicerules.game import MOST_PLAYERS
from dicetable.core import choosing, controls
from dicetable.core.adviser import Adviser
from dicetable.core.editor import DiceEditor, Purpose
from dicetable.core.errors import TableError, phrase_of
from dicetable.core.events import (
    AllowPairing,
    Button,
    ButtonsFitted,
    CameraStatus,
    Close,
    DiceInTray,
    Dismiss,
    EnterDice,
    Event,
    Fix,
    HandOver,
    Hint,
    Join,
    Move,
    NoThrow,
    Nudge,
    Origin,
    PageActivity,
    PageEvent,
    Part,
    PartFault,
    Played,
    Pressed,
    RefusedInput,
    SetHelp,
    SetVoice,
    SimulatedRoll,
    Skip,
    Start,
    SwitchOff,
    ThrowDetected,
    ThrowDice,
    TilePressed,
    Undo,
    VoiceSettings,
)
from dicetable.core.journal import Journal, corrected
from dicetable.core.opponent import REVEAL, Opponent
from dicetable.core.options import TableOptions
from dicetable.core.phrase import Phrase
from dicetable.core.state import Cue, State
from dicetable.core.throw_filter import ThrowFilter

_STEPS_A_TICK = 16  # about a millisecond of the adviser's preparing
_ACTIVITY_LASTS = 1.5  # seconds until a `PageActivity` event expires


def _placeholder(options: TableOptions) -> Start:
    """A game to stand in until the first one is started."""
    game = options.new_games(None)[0].game if options.new_games else None
    assert game
    return Start(game)


class Table:
    """Holds the game in play, and turns each event into a new `state`.

    A table with a button menu starts there if it has no `journal` to go on with, or a finished
    one. Where new games can be picked, undo at the start of one returns to the one it replaced.
    """

    def __init__(
        self,
        journal: Journal | None,
        now: float,
        *,
        advisers: Mapping[str, Adviser[Any]],
        options: TableOptions,
        opponent: Opponent | None = None,
    ) -> None:
        self._options = options
        self._advisers = advisers  # by the game's name
        self._opponent = opponent or Opponent()
        self._throw_filter = ThrowFilter()
        self._early_hint: PageEvent | None = None
        self._busy_until = dict.fromkeys(PageActivity, float("-inf"))
        self.journal = journal or Journal(_placeholder(options), time.time())
        self.state = State(
            self.journal.position,
            now,
            Cue.MOVE,
            now,
            # From the clock, so that a screen's version from before a restart cannot match.
            version=time.time_ns() // 1000,
            has_game=False,
            has_buttons=options.has_buttons,
            voice=options.voice,
            help=options.help,
        )
        if journal:
            self.resume(journal, now)
        else:
            self.state = controls.with_menu(self.state, options, now)

    def resume(self, journal: Journal, now: float) -> None:
        """Go on with a saved game. If another has been started meanwhile, undo leads to it."""
        if self.state.has_game:
            self.journal.replaced = (journal, *self.journal.replaced)
            self.state = replace(self.state, can_return=not self.state.position.has_begun)
            return
        self.journal = journal
        self._rebuild_state(now)
        if self._options.new_games and self.state.game.over:
            self.state = controls.with_menu(self.state, self._options, now)
        elif journal.entries:
            self.state = replace(self.state, moved_at=now).cued(Cue.RESUME, now)

    def handle(self, event: Event, now: float) -> None:
        """Act on the event. A refused move only sets `state.refusal` and the sound."""
        try:
            self._handle(event, now)
        except (RuleError, TableError) as error:
            self.state = replace(self.state.cued(Cue.REFUSED, now), refusal=phrase_of(error))
        self.journal.pending = self.state.pending

    def idle(self, now: float) -> Event | None:
        """Return an event that is due with no input: a timeout, help, or the table's own move."""
        self._note_aiming(now)
        is_fixing = now < self._busy_until[PageActivity.FIXING]
        if self.is_real_time and not is_fixing:
            if controls.is_abandoned(self.state, now):
                return Dismiss()
            if choosing.is_nudge_due(self.state, now):
                return Nudge()
        if not self._prepared(_STEPS_A_TICK):
            return None
        hint, self._early_hint = self._early_hint, None
        move = None if hint or is_fixing else self._opponent.move(self.state, self.adviser, now)
        return Played(move, Origin.TABLE) if move else hint

    def set_disk_status(self, notice: Phrase | None, trouble: Phrase | None, now: float) -> None:
        """Record the store's notice, and set or clear the disk fault."""
        if notice != self.state.notice:
            self.state = replace(self.state, notice=notice)
        if bool(trouble) != any(each.part is Part.DISK for each in self.state.faults):
            self._fault(PartFault(Part.DISK, trouble), now)

    def refuse_return(self, journal: Journal, state: State, now: float) -> None:
        """Go back to this journal and state, since undo led to a game that has been deleted."""
        self.journal, journal.replaced = journal, journal.replaced[:-1]
        self.state = replace(state, can_return=bool(journal.replaced))
        self.handle(RefusedInput(Phrase("refused.game_deleted")), now)

    @property
    def is_real_time(self) -> bool:
        """Whether people are playing, and not a script."""
        return self._opponent.real_time

    @property
    def adviser(self) -> Adviser[Any]:
        return self._advisers[self.state.game.name]

    def _prepared(self, steps: int) -> bool:
        """Let the adviser precompute, and return whether it may be asked.

        In real time it is not asked until it can answer quickly, so that no throw is delayed.
        """
        return self.adviser.prepare(self.state.game, steps) or not self.is_real_time

    def _handle(self, event: Event, now: float) -> None:
        state = self.state
        match event:
            case PageEvent(version, tapped) if version == state.version:
                self._handle(tapped, now)
            case Played(move, origin):
                self._play(move, origin, now)
            case ThrowDetected():
                self._throw_detected(event, now)
            case Pressed() if state.has_buttons:
                self._pressed(event, now)
            case TilePressed(seen=seen) if seen in (None, state.picked):
                self._tile_pressed(event, now)
            case Nudge():
                self.state = choosing.nudged(state, now)
            case NoThrow() if state.question:
                self.state = state.without_editor(now)
            case EnterDice() if state.dice_due and not state.editor:
                self.state = controls.entering(state, now)
            case DiceInTray(dice) if state.editor and state.editor.is_fresh_entry:
                if len(dice) in state.dice_due:
                    self.state = controls.entering(state, now, dice)
            case PageActivity():
                self._busy_until[event] = now + _ACTIVITY_LASTS
                self._note_aiming(now)
            case SimulatedRoll():
                self._throw_filter.rolled = event
            case Hint():
                self._hint(event, now)
            case Dismiss() if state.has_game:
                self.state = replace(state, menu=None, advice=None, editor=state.question)
                self.state = self.state.cued(Cue.TURN, now)
            case SetVoice(volume, amount):
                voice = VoiceSettings(volume or state.voice.volume, amount or state.voice.amount)
                self.state = replace(state, voice=voice).cued(Cue.VOICE, now)
            case SetHelp(how_soon):
                self.state = choosing.with_first_offer(replace(state, help=how_soon))
            case SwitchOff():
                self.state = replace(state, switched_off=True).cued(Cue.STEP, now)
            case ButtonsFitted(has_buttons) if has_buttons != state.has_buttons:
                self.state = replace(state, has_buttons=has_buttons, menu=None)
                if not state.has_game:
                    self.state = controls.with_menu(self.state, self._options, now)
            case AllowPairing():
                self.state = state.cued(Cue.PAIRING, now)
            case PartFault():
                self._fault(event, now)
            case CameraStatus():
                self._camera_status(event, now)
            case RefusedInput(reason):
                raise TableError(reason.code, **reason.values)

    def _pressed(self, press: Pressed, now: float) -> None:
        outcome = controls.pressed(
            self.state, press, self._options, now, is_real_time=self.is_real_time
        )
        self._apply(outcome, Origin.BUTTON, now)
        if press.button is Button.OK:
            self.state = replace(self.state, ok_at=now)

    def _tile_pressed(self, press: TilePressed, now: float) -> None:
        state, tile, origin = self.state, press.tile, press.origin
        if state.editor and origin is Origin.BUTTON and not state.menu:
            self._apply(controls.face_pressed(state, state.editor, tile, now), origin, now)
        elif not state.is_celebrating(now):
            self._apply(choosing.tile_picked(state, tile, self.adviser, now), origin, now)

    def _apply(self, outcome: State | Move | Hint, origin: Origin, now: float) -> None:
        if isinstance(outcome, State):
            self.state = outcome
        else:
            self._handle(outcome if isinstance(outcome, Hint) else Played(outcome, origin), now)

    def _play(self, move: Move, origin: Origin, now: float) -> None:
        state = self.state
        if isinstance(move, Undo) and state.question:
            self.state = state.without_editor(now)
            return
        if isinstance(move, Undo) and state.can_return:
            self.journal = self.journal.return_to_previous()
            self._rebuild_state(now)
            self.state = replace(self.state, moved_at=now).cued(Cue.RETURN, now)
            return
        if isinstance(move, Start):
            new_game = self.journal.followed_by if state.has_game else Journal
            self.journal = new_game(move, time.time())
        else:
            self._check_turn(move, origin)
            if isinstance(move, Join):
                move = self._named_join(move)
            asked = state.editor.asked if state.editor else None
            by_hand = origin in (Origin.BUTTON, Origin.TYPED, Origin.PAGE)
            if asked and by_hand and isinstance(move, ThrowDice | Fix):
                # An answer is kept as the camera's throw, corrected, so misreadings are counted.
                move, origin = corrected(ThrowDice(asked.dice, sure=False), move.dice), asked.origin
            self.journal.append(move, origin, time.time())
        self._rebuild_state(now)

    def _check_turn(self, move: Move, origin: Origin) -> None:
        state = self.state
        if not state.has_game:
            raise TableError("refused.no_game")
        if isinstance(move, HandOver) and not state.waits_for_ok:
            raise TableError("refused.turn_not_over")
        tables_seat = state.position.start.skill_of(state.game.seat)
        if (
            tables_seat
            and isinstance(move, ThrowDice | Close | Skip)
            and origin is not Origin.TABLE
        ):
            raise TableError("refused.tables_turn", player=state.game.turn)

    def _named_join(self, join: Join) -> Join:
        """Return the join with a name filled in. Raises `TableError` if there is no free seat."""
        players, names = self.state.game.players, self._options.names
        if len(names) <= len(players) < MOST_PLAYERS:
            raise TableError("config.too_few_rings", players=len(players) + 1, rings=len(names))
        taken = {name.casefold() for name in players}
        free = (name for name in (*names[len(players) :], *names) if name.casefold() not in taken)
        return Join(join.name or next(free, ""))

    def _rebuild_state(self, now: float) -> None:
        """Build a new state from the journal's position."""
        old, options = self.state, self._options
        position, pending = self.journal.position, self.journal.pending
        ended = position.just_thrown and position.match.game.changes_hands
        waits = ended and options.waits_between_turns and position.origin is not Origin.TYPED
        # What the table's own throw did shows only once its dice have been seen.
        moved_at = now + REVEAL if position.table_threw and self.is_real_time else now
        state = State(
            position,
            moved_at,
            Cue.MOVE,
            moved_at,
            old.version + 1,
            has_buttons=old.has_buttons,
            waits_for_ok=waits,
            throw_starts_next_turn=waits and options.throw_starts_next_turn,
            ok_at=old.ok_at,
            other_reading=self._throw_filter.other_reading(position),
            voice=old.voice,
            help=old.help,
            hint_aim=old.hint_aim,
            offer=pending.offer,
            picked=pending.picked,
            editor=pending.question,
            can_return=bool(options.new_games and self.journal.replaced) and not position.has_begun,
            camera_status=old.camera_status,
            faults=old.faults,
            notice=old.notice,
            aiming=old.aiming,
        )
        if state.table_skill and state.game.choices and not state.offer:
            choice = self._opponent.choice(state, self._advisers[state.game.name])
            state = replace(state, offer=choice)
        self.state = choosing.with_first_offer(state)

    def _hint(self, hint: Hint, now: float) -> None:
        state = self.state
        game = state.game
        if not state.is_human_turn:
            raise TableError("refused.no_hint")
        if reason := self.adviser.why_no_advice(game):
            raise TableError(reason.code, **reason.values)
        if not self._prepared(0):
            self._early_hint = PageEvent(state.version, hint)
            return
        aim = hint.aim or state.hint_aim
        advice = self.adviser.advise(game, aim)
        state = choosing.offering(state, advice.choice)
        self.state = replace(state, advice=advice, hint_aim=aim).cued(Cue.HINT, now)

    def _throw_detected(self, detected: ThrowDetected, now: float) -> None:
        self._note_aiming(now)
        if not self._throw_filter.accepts(detected, self.state, now):
            return
        if self.state.waits_for_ok:
            self._play(HandOver(), detected.origin, now)
        state = self.state
        if due := state.dice_due:
            self._throw_filter.remember(detected, state.position)
        if detected.doubt and due:
            offers = (detected.dice, detected.other)
            question = DiceEditor.of(Purpose.CONFIRM, detected.dice, due, offers, detected)
            self.state = replace(state, version=state.version + 1, editor=question)
            self.state = self.state.cued(Cue.HELP, now)
        else:
            self._play(ThrowDice(detected.dice), detected.origin, now)

    def _note_aiming(self, now: float) -> None:
        if (aiming := now < self._busy_until[PageActivity.AIMING]) != self.state.aiming:
            self.state = replace(self.state, aiming=aiming)

    def _camera_status(self, camera_status: CameraStatus, now: float) -> None:
        self.state = replace(self.state, camera_status=camera_status)
        if camera_status.doubt and self.state.dice_due and not self.state.editor:
            self.state = self.state.cued(Cue.HELP, now)

    def _fault(self, fault: PartFault, now: float) -> None:
        state = self.state
        others = tuple(each for each in state.faults if each.part is not fault.part)
        self.state = replace(
            state, faults=(*others, fault) if fault.trouble else others, refusal=None
        )
        # A button that sticks first passes for one that is held. Close what that opened.
        if Button.OK in fault.stuck and state.has_game:
            self.state = replace(self.state, menu=None)
        if fault.stuck:
            self.state = replace(self.state, editor=state.question)
        if fault.trouble:
            self.state = self.state.cued(Cue.FAULT, now)
