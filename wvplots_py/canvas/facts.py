"""What a figure states, as records that can be shortened when there is little room."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

#: Separates the facts of a line.
DOT = " · "
#: A fact's priority. An aside is dropped before any interval is, and a usual fact after all of
#: them. A main fact is dropped only from a table, which cannot wrap.
ASIDE, USUAL, MAIN = range(3)


class Fact(NamedTuple):
    """A named number with its interval, or else a phrase, which has only a `value`."""

    value: str
    name: str = ""
    interval: str = ""
    priority: int = MAIN
    #: A shorter name, such as "AP".
    short: str = ""
    #: What kind of interval it has, such as "95% CI".
    level: str = ""
    is_abbreviated: bool = False

    @property
    def shown_name(self) -> str:
        return self.short if self.is_abbreviated and self.short else self.name

    def capitalized(self) -> "Fact":
        """The fact as it starts a line or heads a column. A symbol such as p stays as it is."""
        name, short = (n[0].upper() + n[1:] if len(n) > 1 else n for n in (self.name, self.short))
        return self._replace(name=name, short=short)


def as_facts(parts: Iterable[Fact | str]) -> list[Fact]:
    """The parts that say something, each once, with plain text as a main fact."""
    facts = (Fact(part) if isinstance(part, str) else part for part in parts)
    return list(dict.fromkeys(fact for fact in facts if fact.value))


def line_of(facts: Iterable[Fact], between: str = DOT) -> str:
    """Such as "AP = 0.41 (95% CI 0.36–0.47) · AUC = 0.83 (0.81–0.86)"; the level is said once."""
    parts, is_level_said = [], False
    for fact in facts:
        text = fact.value
        if fact.name:
            is_bare = fact.is_abbreviated or text.startswith("<")
            text = f"{fact.shown_name}{' ' if is_bare else ' = '}{text}"
        if fact.interval:
            level = f"{fact.level} " if fact.level and not is_level_said else ""
            text, is_level_said = f"{text} ({level}{fact.interval})", True
        parts.append(text)
    return between.join(parts)


def reductions(facts: Sequence[Fact], *, drop_main: bool = False) -> list[tuple[Fact, ...]]:
    """The facts in full, and then with less and less said, down to at least one fact.

    Asides go first, then intervals but the first, long names, that interval, and whole facts.
    """
    now = list(facts)
    steps = [tuple(now)]

    def drop_facts(priority: int) -> None:
        for index in reversed(range(len(now))):
            if now[index].priority == priority and len(now) > 1:
                del now[index]
                steps.append(tuple(now))

    def drop_intervals(indices: Sequence[int]) -> None:
        for index in reversed(indices):
            now[index] = now[index]._replace(interval="")
            steps.append(tuple(now))

    drop_facts(ASIDE)
    with_intervals = [index for index, fact in enumerate(now) if fact.interval]
    drop_intervals(with_intervals[1:])
    now = [fact._replace(is_abbreviated=True) for fact in now]
    steps.append(tuple(now))
    drop_intervals(with_intervals[:1])
    drop_facts(USUAL)
    if drop_main:
        drop_facts(MAIN)
    return steps


def wordings(facts: Sequence[Fact], between: str = DOT) -> list[str]:
    """The line that states the facts in full, and then ever shorter ones."""
    return list(dict.fromkeys(line_of(step, between) for step in reductions(facts)))
