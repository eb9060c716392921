"""Follows the game, and has each line of its script said when it is due."""

from dicetable.core.events import Amount
from dicetable.core.phrase import Phrase
from dicetable.core.state import State
from dicetable.core.threads import raise_if_crashed
from dicetable.games import script_of
from dicetable.views.script import Line
from dicetable.voice.talker import Talker


class Announcer:
    def __init__(self, talker: Talker) -> None:
        self._talker = talker
        self._moment: str | None = None
        self._due: list[Line] = []
        self._has_call = self._is_last = False
        self._was_up = talker.is_up

    @property
    def speaks(self) -> bool:
        """Whether the voice tells of the last event, so that the buzzer need not."""
        return self._has_call and self._talker.is_up

    def follow(self, state: State, now: float) -> None:
        talker, is_up = self._talker, self._talker.is_up
        raise_if_crashed(talker.work)
        if state.moment != self._moment:
            talker.hush()
            self._moment, self._due = state.moment, list(script_of(state).lines)
            self._has_call, self._is_last = bool(self._due), state.switched_off
        if is_up and not self._was_up and state.voice.amount is not Amount.NOTHING:
            self._due.insert(0, Line(now, (Phrase("voice.speaker_works"),)))
        self._was_up = is_up
        while self._due and self._due[0].at <= now:
            line = self._due.pop(0)
            if is_up:
                talker.say(line, state.voice.volume)

    def close(self) -> None:
        """Only a goodbye is heard to its end."""
        if not self._is_last:
            self._talker.hush()
        self._talker.close()
