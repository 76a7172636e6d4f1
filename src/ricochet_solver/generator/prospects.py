"""Whether more attempts are worth making. Only their results count, never the clock."""

from __future__ import annotations

from math import sqrt

from .attempts import Found

_MOST_FRUITLESS = 2000
_CENSUS_AFTER_FRUITLESS, _CENSUS_AFTER = 32, 128  # attempts
_FEWEST_CLIMBS = 3
# After n climbs, the record grew by less than 4 / sqrt(n) of itself in hundreds more, on nine
# kinds of board. This leaves a margin.
_GROWTH = 6


class Prospects:
    """``climbs`` counts the attempts in which no deal fitted, so that one was improved.

    Whoever ``is_patient`` is never told that a length seems out of reach.
    """

    def __init__(self, least_length: int, is_patient: bool) -> None:
        self._is_patient = is_patient
        self.climbs = self._attempts = self._fruitless = 0
        self._had_census = False
        self._least = least_length
        self._record = self._ties = 0

    def note(self, found: Found, is_new: bool) -> None:
        """Take in one more attempt."""
        self._attempts += 1
        self._fruitless = 0 if is_new else self._fruitless + 1
        self.climbs += found.longest > 0
        longest = self._least if found.puzzles else found.longest
        self._ties = 0 if longest > self._record else self._ties + (0 < longest == self._record)
        self._record = max(self._record, longest)

    def call_for_a_census(self) -> bool:
        """Whether it has just become worth seeing if there are enough puzzles at all."""
        is_late = self._attempts >= _CENSUS_AFTER or self._fruitless >= _CENSUS_AFTER_FRUITLESS
        is_due, self._had_census = is_late and not self._had_census, is_late or self._had_census
        return is_due

    def fall_short(self) -> bool:
        """Whether every climb has ended below the least length."""
        return 0 < self._record < self._least

    def are_gone(self) -> bool:
        """Whether it is time to stop."""
        if self._fruitless >= _MOST_FRUITLESS:
            return True
        if self._is_patient or self.climbs < _FEWEST_CLIMBS or self._least <= self._record + 1:
            return False
        evidence = self.climbs + self._ties**2 / 4  # a record that is often tied is a ceiling
        return self._least > self._record * (1 + _GROWTH / sqrt(evidence))
