"""Shut the Box, called aloud."""

from dicerules import ShutTheBox
from dicetable.core.adviser import Advice
from dicetable.core.phrase import Phrase
from dicetable.core.state import Cue
from dicetable.views import spoken
from dicetable.views.spoken import GameVoice

_ONE_OR_TWO = Phrase("shut-the-box.say.one_or_two")


class BoxVoice(GameVoice[ShutTheBox]):
    tells_sum = True

    @property
    def is_routine(self) -> bool:
        return not (self.game.over or self.game.ended or self.before.round == 0)

    def result(self) -> list[Phrase]:
        game, position = self.game, self.state.position
        if self.before.round == 0:
            return [Phrase("shut-the-box.say.tie")] if game.tied_since(self.before) else []
        if ended := game.ended:
            stuck = [Phrase("shut-the-box.say.nothing_fits")] if position.just_thrown else []
            player, points = self.name(ended.seat), spoken.points(ended.score)
            return [*stuck, Phrase("shut-the-box.say.gets", player=player, points=points)]
        if not game.open:
            return [Phrase("shut-the-box.shut")]
        closed = spoken.numbers(game.closed_since(self.before))
        if position.just_thrown:
            return [Phrase("shut-the-box.say.closed")] if closed else []
        if self.state.own_skill:
            return [Phrase("shut-the-box.say.closing", tiles=closed)]
        return [self.praise()]

    def need(self) -> list[Phrase]:
        state, game = self.state, self.game
        if game.round > self.before.round == 0:
            return [Phrase("shut-the-box.say.begins", player=self.name(game.seat))]
        if game.round == 0 or game.ended:
            return self._new_turn()
        if state.own_skill:
            return []
        if game.choices:
            is_first = len(game.open) == game.tiles and not game.last_turns
            teaches = is_first and state.cue is Cue.MOVE
            return [self._offer(), *([Phrase("voice.yes_or_no")] if teaches else [])]
        is_news = 1 in game.dice_due and not game.one_die.allows(self.before.open)
        again = Phrase("shut-the-box.say.again", count=self.variant)
        return [_ONE_OR_TWO if is_news else again]

    def need_afresh(self) -> list[Phrase]:
        state, game = self.state, self.game
        if game.round == 0 and not game.bids:
            return [Phrase("shut-the-box.say.roll_off"), self.your_turn()]
        if state.waits_for_ok:
            return self._new_turn()
        if game.choices and not state.own_skill:
            total = spoken.number(game.to_close)
            makes = Phrase("shut-the-box.say.make", player=self.name(game.seat), number=total)
            return [makes, self._offer()]
        may_choose = 1 in state.dice_due
        return [self.your_turn(), *([_ONE_OR_TWO] if may_choose else [])]

    def reminder(self) -> list[Phrase]:
        if self.game.choices:
            return [*self.need_afresh(), Phrase("voice.yes_or_no")]
        return self.need_afresh() if self.state.waits_for_ok else []

    def standings(self) -> list[Phrase]:
        """The totals of those who have one, the best first."""
        game = self.game
        scored = [seat for seat in game.present if game.totals[seat]]
        ranked = sorted(scored, key=game.totals.__getitem__)
        return [self.has_points(seat, game.totals[seat]) for seat in ranked]

    def ending(self) -> list[Phrase]:
        game = self.game
        has_been_told = len(game.players) == game.rounds == 1 and self.state.cue is Cue.MOVE
        return self.standings() if game.open and not has_been_told else []

    def hint(self, advice: Advice) -> list[Phrase]:
        if advice.choice:
            return [Phrase("shut-the-box.say.best"), self._offer()]
        return [Phrase("shut-the-box.say.best_throw", count=advice.dice)]

    def _new_turn(self) -> list[Phrase]:
        state, game = self.state, self.game
        if state.waits_for_ok and state.position.table_threw:
            return []  # it hands over by itself, and then says to whom
        phrases = [self.your_turn()]
        if game.round > self.before.round:
            left = game.rounds - game.round
            phrases.insert(0, Phrase("shut-the-box.say.new_round", count=left))
        if state.waits_for_ok and not state.throw_hands_over:
            phrases.append(Phrase("shut-the-box.say.press_ok"))
        return phrases

    def _offer(self) -> Phrase:
        state, game = self.state, self.game
        if state.picked:
            missing = spoken.first_number(game.to_close - sum(state.picked))
            return Phrase("shut-the-box.say.more", first=missing)
        return Phrase("shut-the-box.say.offer", tiles=spoken.numbers(game.choices[state.choice]))
