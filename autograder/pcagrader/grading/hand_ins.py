"""A hand-in, and which of a student's hand-ins count."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime


@dataclass(frozen=True)
class Copy:
    """One notebook in a hand-in. The first three are digests."""

    notebook: str  # Under which the ledger keeps what was read of it.
    original: str  # Under which the ledger keeps the file.
    work: str  # Of its text alone, so that running it again does not make it new.
    is_begun: bool
    version: str = ""
    modules: dict[str, str] = field(default_factory=dict)  # The digests of the student's own .py files, by path.
    number: int = 0  # Higher for a later upload, if the LMS gives their order.
    late: bool | None = None  # As the LMS says.
    notes: list[str] = field(default_factory=list)
    concerns: list[str] = field(default_factory=list)  # Notes that a person should read.


@dataclass(frozen=True)
class HandIn:
    """What one download held of one student's unit."""

    unit: str  # "" if nothing says which.
    copies: dict[str, Copy] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)  # Each file that could not be read, and why.
    unreadable: list[str] = field(default_factory=list)  # The notebooks that those may have been meant as.
    instead: list[str] = field(default_factory=list)  # The units that came in place of this one.
    number: int = 0
    late: bool | None = None
    timestamp: str = ""  # An attempt's has no time zone.
    by_own_clock: bool = True  # Whether the student could have chosen the timestamp.
    attachment: str = ""  # Canvas's name for the file that feedback can be sent in answer to.


@dataclass(frozen=True)
class Counted:
    """What counts of all that a student has handed in for a unit."""

    copies: dict[str, Copy]
    unreadable: set[str]
    problems: list[str]
    instead: list[str]
    notes: list[str]
    late: bool | None
    timestamp: datetime | None
    by_own_clock: bool
    attachment: str  # The latest hand-in's, as Canvas takes no answer to an earlier one.


def what_counts(hand_ins: list[HandIn]) -> Counted:
    """For each notebook, the latest copy that has been begun. `hand_ins` are in the order in which they arrived."""
    if all(each.number for each in hand_ins):
        # One upload is late in one download and not in another if its deadline was moved.
        hand_ins = sorted(hand_ins, key=lambda each: (each.number, bool(each.late)))
    latest = hand_ins[-1]
    names = sorted({name for each in hand_ins for name in each.copies})
    sources = {name: _source_of(name, hand_ins) for name in names}
    copies = {name: source.copies[name] for name, source in sources.items()}
    begun = [name for name in names if copies[name].is_begun]
    unreadable = {name for each in hand_ins for name in each.unreadable if name not in begun}
    culprits = [each for each in hand_ins if each is latest or unreadable.intersection(each.unreadable)]
    kept = [name for name in names if name not in latest.copies or latest.copies[name].work != copies[name].work]
    flags = [copies[name].late for name in begun] or [latest.late]
    timed = max([sources[name] for name in begun] or [latest], key=lambda each: each.timestamp)
    return Counted(
        copies={name: copy for name, copy in copies.items() if name not in unreadable},
        unreadable=unreadable,
        problems=list(dict.fromkeys(problem for each in culprits for problem in each.problems)),
        instead=latest.instead,
        notes=[f"{name} is kept from an earlier hand-in." for name in kept if name in begun],
        late=None if set(flags) == {None} else any(flags),
        timestamp=datetime.fromisoformat(timed.timestamp) if timed.timestamp else None,
        by_own_clock=timed.by_own_clock,
        attachment=latest.attachment,
    )


def _source_of(name: str, hand_ins: list[HandIn]) -> HandIn:
    """The hand-in that first brought the copy that counts."""
    holding = [each for each in hand_ins if name in each.copies]
    holding = [each for each in holding if each.copies[name].is_begun] or holding
    source, seen = holding[0], {holding[0].copies[name].work}
    for each in holding[1:]:
        copy, standing = each.copies[name], source.copies[name]
        # Only an upload's number can tell going back to an old version from an old download given again.
        is_later = copy.number > standing.number if copy.number and standing.number else copy.work not in seen
        if copy.work != standing.work and (is_later or (copy.number == standing.number and copy.work not in seen)):
            source = each
        seen.add(copy.work)
    return source
