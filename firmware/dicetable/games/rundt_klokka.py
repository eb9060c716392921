"""Rundt klokka at the table: the lights are the hours of a clock."""

from collections.abc import Mapping
from typing import Any

from dicerules import RundtKlokka
from dicerules.odds import clock
from dicerules.rundt_klokka import HOURS
from dicetable.core.adviser import Advice, Adviser, GameOdds
from dicetable.core.phrase import Phrase
from dicetable.games.kit import GameKit, Story
from dicetable.games.race import race_advice, race_odds
from dicetable.views import spoken
from dicetable.views.race import RaceView
from dicetable.views.spoken import GameVoice

_WHOLE = ("hours", HOURS)
_ADDRESSED = 1  # the wording that speaks to the player


class ClockView(RaceView[RundtKlokka]):
    @staticmethod
    def menu_lights(game: RundtKlokka, age: float) -> set[int]:
        """One light runs round."""
        return {int(age * 8) % HOURS + 1}

    def earned(self, game: RundtKlokka) -> tuple[int, ...]:
        return game.done

    def centre(self) -> tuple[int, ...]:
        return tuple(done + 1 for done in self.game.done)

    def labels(self) -> list[int]:
        return list(range(1, self.game.hours + 1))

    def need(self) -> list[Phrase]:
        return [Phrase("rundt-klokka.need", count=self.game.done[self.game.seat or 0] + 1)]

    def standing(self, seat: int) -> Phrase:
        return Phrase("rundt-klokka.standing", done=self.game.done[seat], hours=self.game.hours)


class ClockVoice(GameVoice[RundtKlokka]):
    @property
    def _needed(self) -> int:
        """By the last thrower."""
        return self.before.done[self.before.seat or 0] + 1

    @property
    def tells_sum(self) -> bool:
        return self._needed > 6 or self._needed == sum(self.state.position.match.dice)

    def rules(self) -> list[Phrase]:
        goal = Phrase("rundt-klokka.say.goal", number=spoken.number(self.game.hours))
        return [*super().rules(), goal]

    def result(self) -> list[Phrase]:
        hits = sum(self.game.done) - sum(self.before.done)
        return [[], [self.praise()], [Phrase("rundt-klokka.say.two_hits")]][hits]

    def need(self) -> list[Phrase]:
        # The other wording takes longer, so it is kept for calls that have time to spare.
        has_time = not (self.tells_sum or self.result() or self.state.own_skill)
        return [self._needs(self.game.seat or 0, self.variant if has_time else 0)]

    def need_afresh(self) -> list[Phrase]:
        return [self._needs(self.game.seat or 0, 0 if self.state.own_skill else _ADDRESSED)]

    def standings(self) -> list[Phrase]:
        return [self._needs(seat) for seat in self.game.present if seat != self.game.seat]

    def _needs(self, seat: int, variant: int = 0) -> Phrase:
        hour = spoken.number(self.game.done[seat] + 1)
        return Phrase("rundt-klokka.say.needs", player=self.name(seat), number=hour, count=variant)


class ClockAdviser(Adviser[RundtKlokka]):
    def advise(self, game: RundtKlokka, aim: str | None) -> Advice:
        done = game.done[game.seat or 0]
        hit = clock.hit_chance(done)
        about_hit = Phrase("rundt-klokka.chance_to_hit", hour=done + 1, chance=float(hit))
        return race_advice(game, hit, about_hit, clock.win_chances(game))

    def odds(self, game: RundtKlokka, *, named: bool) -> GameOdds:
        turns = clock.expected_turns(game)
        hits = [clock.hit_chance(done) for done in range(game.hours)]
        about_turns = Phrase("rundt-klokka.expected_turns", turns=float(turns))
        race = race_odds(game, turns, about_turns, clock.win_chances(game) if named else None)
        table = (
            (Phrase("rundt-klokka.hour"), list(range(1, game.hours + 1))),
            (Phrase("rundt-klokka.hits_of_36"), [int(chance * 36) for chance in hits]),
        )
        return GameOdds({**race.data, "hit": list(map(float, hits))}, race.phrases, table)


class ClockStory(Story[RundtKlokka]):
    def news(self, throw: Mapping[str, Any]) -> Phrase:
        if throw["hit"]:
            return Phrase("rundt-klokka.hits", player=throw["player"], hours=throw["hit"])
        return Phrase("race.misses", player=throw["player"])

    def record_rules(self, game: RundtKlokka) -> dict[str, object]:
        """A whole clock goes without saying, so that its records stay with those of release 0.1."""
        return {name: value for name, value in game.rules.items() if (name, value) != _WHOLE}

    def record(self, best: Mapping[str, Any]) -> Phrase:
        rules = [Phrase(f"rundt-klokka.rules.{name}") for name, on in best.items() if on is True]
        if "hours" in best:
            rules.append(Phrase("rundt-klokka.short", hours=best["hours"]))
        return Phrase("rundt-klokka.record", throws=best["score"], rules=rules, count=len(rules))


KIT = GameKit(RundtKlokka, ClockView, ClockVoice, ClockAdviser(), ClockStory(), length="hours")
