"""Keeps track of which dice lie in the tray, and which of them are new."""

import statistics

from dicevision.arrays import Image
from dicevision.reader import DiceReader
from dicevision.reading import Die
from dicevision.tracking.lying import GLIMPSE, Lying, apart, recognise
from dicevision.tracking.motion import Motion
from dicevision.tray import Box, Tray

REST = 0.12  # seconds without motion after which a die has stopped


def _box(die: Die) -> Box:
    return die.x, die.y, die.x, die.y


class Scene:
    """Whatever lies in the first frame is old."""

    def __init__(self, reader: DiceReader, tray: Tray, picture: Image, now: float) -> None:
        self._reader, self._tray = reader, tray
        self.motion = Motion(picture, tray, now)
        self._size: float | None = None
        self._guessed_size = picture.shape[1] / 26
        self._first_backdrop = self._backdrop_is_recent = self._still = True
        self.maybes: tuple[Die, ...] = ()
        # The dice as they lay when a hand hid them all, unless it has since been seen to go.
        self.hidden: list[Die] = []
        self._known = [Lying(die, fresh=False) for die in self._read(picture, None)]
        self.learn_size()

    @property
    def in_view(self) -> list[Lying]:
        return [each for each in self._known if each.lost_at is None]

    @property
    def fresh(self) -> list[Lying]:
        return [each for each in self.in_view if each.fresh]

    @property
    def all_in_view(self) -> bool:
        return all(each.lost_at is None or each.gone for each in self._known)

    def count(self, dice: list[Lying]) -> None:
        """These dice are dealt with, and so is all that came before them."""
        for each in dice:
            each.fresh = each.asked = False
        self._known = [each for each in self._known if each.lost_at is None or each in dice]
        self.hidden = []
        self.learn_size()
        # A "hand" that has been there from one throw to the next is part of the scenery.
        if not self._backdrop_is_recent and self._still:
            self._accept_backdrop()
        self._backdrop_is_recent = False

    def learn_size(self) -> None:
        if sizes := [each.die.size for each in self.in_view if each.die.sure]:
            self._size = statistics.median(sizes)

    def follow(self, picture: Image, now: float) -> bool:
        """Keep up with known dice that are pushed or covered. Says whether anything moved."""
        motion = self.motion
        if not motion.update(picture, now, self._size or self._guessed_size):
            # What keeps this still, and hides no die, is a change in the light and no hand.
            if motion.hand_in_view and now - motion.last_move > 1.2 and self.all_in_view:
                self._accept_backdrop()
            return False
        for lying in self._known:
            if not lying.gone and self.motion.moved_at(lying.die) == now:
                self._follow(lying, picture, now)
        if motion.hand_in_view and not self.hidden and not self.in_view:
            self.hidden = [each.die for each in self._known if not each.gone]
        return True

    def _follow(self, lying: Lying, picture: Image, now: float) -> None:
        last = lying.die
        if lying.lost_for(now) <= GLIMPSE:
            others = [each.die for each in self.in_view if each is not lying]
            candidates = [
                die
                for die in self._reader.read_near(picture, [_box(last)], last.size).dice
                if die.sure
                and die.value == last.value
                and all(apart(die, other) > 0.5 for other in others)
            ]
            if candidates:
                if lying.lost_at is not None and not self.fresh:
                    self.hidden = []
                lying.seen(min(candidates, key=lambda die: apart(last, die)))
                return
        if lying.lost_at is None:
            lying.lost_at = now

    def survey(self, picture: Image, now: float, *, thorough: bool) -> bool:
        """Read what has changed. Returns False, and learns nothing, if a die still moves."""
        motion = self.motion
        self._still = still = now - motion.last_move >= REST
        unchanged = [
            each
            for each in self.in_view
            if not each.fresh and motion.moved_at(each.die) <= now - REST
            if not motion.changed_under(each.die)
        ]
        unsettled = [each for each in self._known if each not in unchanged]
        boxes = motion.changes(now - REST)
        boxes += [
            _box(each.die)
            for each in unsettled
            if not each.gone and not any(_holds(box, each.die) for box in boxes)
        ]
        dice = self._read(picture, None if thorough else boxes)
        # Among several new dice, one that lies where an old one lay is as new as the rest.
        arrivals = len(self.fresh) + sum(
            all(apart(each.die, die) > 0.5 for each in self._known) for die in dice
        )
        found = [
            Lying(die, fresh=True, rolled=self._rolled(die))
            for die in dice
            if all(apart(each.die, die) > 0.5 for each in unchanged)
            if arrivals > 1 or not self._half_covered(die)
        ]
        if not still and any(now - motion.moved_at(each.die) < REST for each in found):
            return False

        hidden = bool(self.hidden) and any(
            each.lost_for(now - REST) > GLIMPSE for each in unsettled
        )
        same = recognise(unsettled, found, now - REST, motion, hidden)
        for new in found:
            if new in same:
                same[new].seen(new.die)
            else:
                # What a hand already covered in the first frame was lying there at the start.
                uncovered = self._first_backdrop and still and motion.hand_over(new.die)
                new.fresh = new.rolled or not uncovered
                self._known.append(new)
        missing = [each for each in unsettled if each not in same.values()]
        for each in missing:
            each.lost_at = now if each.lost_at is None else each.lost_at
        if still:
            self._settle(missing)
        return True

    def _settle(self, missing: list[Lying]) -> None:
        motion = self.motion
        motion.mark_surveyed()
        dice = [each.die for each in self._known]
        none_hidden = sum(not each.gone for each in missing) <= len(self.fresh)
        size = self._size or self._guessed_size
        if not motion.hand_in_view or (none_hidden and motion.is_only_light(dice, size)):
            for each in missing:
                each.gone = True
            self._accept_backdrop()
        if not self.fresh and self.all_in_view:
            self.hidden = []
        latest_gone = [each for each in self._known if each.gone][-12:]
        self._known = [each for each in self._known if not each.gone or each in latest_gone]

    def _accept_backdrop(self) -> None:
        self._first_backdrop, self._backdrop_is_recent = False, True
        self.motion.mark_no_hand()

    def _half_covered(self, die: Die) -> bool:
        """Whether this may be a known die with a hand on it: half a six is a perfect three."""
        return self.motion.hand_over(die) and any(
            apart(each.die, die) < 0.5 and (die.value < each.die.value or not die.sure)
            for each in self._known
            if each.lost_at is not None and not each.gone
        )

    def _rolled(self, die: Die) -> bool:
        return self.motion.rolled_at(die) > self.motion.moved_at(die) - 0.02

    def _read(self, picture: Image, boxes: list[Box] | None) -> tuple[Die, ...]:
        if boxes is None or self._size is None:
            reading = self._reader.read(picture)
        else:
            reading = self._reader.read_near(picture, boxes, self._size)
        reading = self._tray.within(reading, picture.shape)
        self.maybes = reading.maybes
        return reading.dice


def _holds(box: Box, die: Die) -> bool:
    return box[0] <= die.x <= box[2] and box[1] <= die.y <= box[3]
