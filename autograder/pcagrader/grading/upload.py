"""Writes the files to upload: one for each unit, holding only the grades that should be sent now.

pcalab never sees the LMS itself, only the rosters that it is given. So it remembers what it has offered for each cell.
"""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from pcagrader.errors import CourseError
from pcagrader.grading import lms
from pcagrader.grading.assessment import digest
from pcagrader.grading.class_list import ClassList
from pcagrader.grading.course_folder import CourseFolder
from pcagrader.grading.ledger import Key, Ledger
from pcagrader.grading.lms.roster import Line, Roster
from pcagrader.grading.mark_sheet import Standing


@dataclass(frozen=True)
class Request:
    """What one run asks of the uploads."""

    units: list[str] = field(default_factory=list)  # None named means the same as last time.
    columns: dict[str, str] = field(default_factory=dict)
    roster: Roster | None = None
    has_new_work: bool = False
    is_export: bool = False
    overwrite: bool = False
    resend: bool = False  # Whether to pack feedback that an earlier zip had.


@dataclass
class Offer:
    """The history of one student's cell."""

    # What the LMS may hold without anybody having changed it: what it last showed, and each grade offered since.
    expected: list[str]
    # Of the last grade offered: "listed" by `grade`, "exported", or "sent", once it is taken to have been uploaded.
    state: str = ""
    comments: list[str] = field(default_factory=list)  # The digest of each that has been offered.

    def is_untouched(self, shown: str) -> bool:
        """Takes in what the roster shows, and says whether that is no person's doing."""
        if shown in self.expected:
            del self.expected[: self.expected.index(shown)]
        elif not self.state and shown in ("", "0.00"):  # Canvas can give missing work a zero by itself.
            self.expected = [shown]
        return shown in self.expected


@dataclass
class Sent:
    """The history of one unit's column."""

    title: str = ""
    is_in_hand: bool = False  # Whether it is the unit that the instructor is working on.
    offers: dict[str, Offer] = field(default_factory=dict)


@dataclass
class Upload:
    unit: str
    title: str = ""
    path: Path | None = None
    problem: str = ""  # Why there is no file.
    grades: dict[str, str] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)
    replacing: list[str] = field(default_factory=list)
    changed_in_lms: list[str] = field(default_factory=list)
    waiting: int = 0  # Until a person has looked.
    sent_before: int = 0
    corrections: int = 0  # Of grades that were offered since the roster was exported.
    concerns: list[str] = field(default_factory=list)
    is_in_hand: bool = False
    roster: Roster | None = None


def keep_roster(ledger: Ledger, people: ClassList, roster: Roster, units: list[str]) -> list[str]:
    """Returns the units that it is for, which is all of `units` unless it is of one assignment."""
    matches: dict[str, int] = defaultdict(int)
    doubt = ""
    for key in (key for key in people.entries if key.unit):
        owners = people.owners_in(roster, people.sender(key))
        matches[key.unit] += bool(owners.lines or owners.candidates)
        doubt = f" For example, {key.student}: {owners.doubt}"
    if not any(matches.values()):
        if any(map(lms.is_anonymous, people.students.values())):
            raise CourseError(
                "No roster has anonymous ids. Once Canvas shows names, grade a new download: marks are kept."
            )
        raise CourseError(
            f"No student is in the roster. Is it from the same course and assignment as the download?{doubt}"
        )
    if roster.is_for_one_unit:
        likely = [unit for unit in units or _in_hand(_histories(ledger)) if matches[unit]] or list(matches)
        units = [max(likely, key=matches.__getitem__)]
    with ledger.transaction():
        ledger.add_roster(units[0] if roster.is_for_one_unit else "", roster.content)
    return units


def write_uploads(
    folder: CourseFolder,
    ledger: Ledger,
    people: ClassList,
    standings: list[Standing],
    titles: dict[str, str],
    request: Request,
) -> list[Upload]:
    """`titles` are the units'."""
    histories, by_unit = _histories(ledger), defaultdict(list)
    for standing in (each for each in standings if each.unit and each.status != "missing"):
        by_unit[standing.unit].append(standing)
    in_hand = request.units or _in_hand(histories) or sorted(by_unit)[-1:]
    uploads, columns = [], dict[str, int]()
    for unit in sorted(by_unit):
        sent = histories.setdefault(unit, Sent())
        upload = Upload(unit, is_in_hand=unit in in_hand, roster=people.roster(unit))
        uploads.append(upload)
        if not upload.roster:
            continue
        try:
            column = upload.roster.column_of(unit, titles, request.columns.get(unit, sent.title))
        except CourseError as error:
            upload.problem = str(error)
            continue
        taken = [other for other, at in columns.items() if at == column and people.roster(other) is upload.roster]
        if taken:
            upload.problem = f"{taken[0]} and {unit} would fill one column. Name each with --column UNIT=TITLE."
            continue
        columns[unit], upload.title = column, upload.roster.header[column].strip()
        _Filler(upload, upload.roster, column, sent, request).fill(people, by_unit[unit])
    with ledger.transaction():
        for unit, sent in histories.items():
            sent.is_in_hand = unit in in_hand
            ledger.record_upload(unit, sent)
    main = max((each.unit for each in uploads if each.is_in_hand and each.unit in columns), default="")
    for upload in uploads:
        if upload.roster and (upload.unit == main or upload.grades):
            upload.path = folder.root / ("upload.csv" if upload.unit == main else f"upload-{upload.unit}.csv")
            folder.write(upload.path, upload.roster.upload(columns[upload.unit], upload.grades, upload.comments))
    old = {folder.root / "upload.csv", *(folder.root / f"upload-{unit}.csv" for unit in titles)}
    for path in old - {upload.path for upload in uploads}:
        path.unlink(missing_ok=True)  # It must not be taken for this run's.
    return uploads


def _short_digest(text: str) -> str:
    return digest(text)[:8]


def _histories(ledger: Ledger) -> dict[str, Sent]:
    return {
        unit: Sent(**{**body, "offers": {line: Offer(**offer) for line, offer in body["offers"].items()}})
        for unit, body in ledger.uploads().items()
    }


def _in_hand(histories: dict[str, Sent]) -> list[str]:
    return [unit for unit, sent in histories.items() if sent.is_in_hand]


@dataclass(frozen=True)
class _Filler:
    upload: Upload
    roster: Roster
    column: int
    sent: Sent
    request: Request

    def fill(self, people: ClassList, standings: list[Standing]) -> None:
        upload, claims = self.upload, defaultdict(list)
        if upload.unit in self.request.columns and upload.title != self.sent.title:
            self.sent.offers.clear()
        self.sent.title = upload.title
        for standing in standings:
            owners = people.owners[Key(standing.student, standing.unit)]
            upload.concerns += [] if owners.lines else [f"{standing.student}, {upload.unit}: {owners.doubt}"]
            for line in owners.lines:
                claims[line.id].append(standing)
        for line in self.roster.lines:
            shown = line.grade(self.column)
            offer = self.sent.offers.setdefault(line.id, Offer([shown]))
            is_untouched = offer.is_untouched(shown)
            if self.request.has_new_work and offer.state and (offer.state == "exported" or not upload.is_in_hand):
                offer.state = "sent"
            if grade := self._grade(line, claims.get(line.id, [])):
                self._offer(line, offer, shown, grade, is_untouched)
            if line.id in upload.grades:
                self._comment(line, offer, claims[line.id][0].in_brief)

    def _comment(self, line: Line, offer: Offer, comment: str) -> None:
        """Only a blank, or a comment of our own, is replaced."""
        if (column := self.roster.comment_column) is None:
            return
        shown, offered = line.cell(column).strip(), _short_digest(comment)
        if not shown or _short_digest(shown) in offer.comments:
            self.upload.comments[line.id] = comment
            offer.comments += [] if offered in offer.comments else [offered]

    def _grade(self, line: Line, claims: list[Standing]) -> str:
        """Empty if there is none to send."""
        if len(claims) > 1:
            names = " and ".join(each.student for each in claims)
            self.upload.concerns.append(f"{names}, {self.upload.unit}: these match one roster row, which is left out.")
        elif claims and claims[0].total is not None and claims[0].total_max:
            return self.roster.scaled(self.column, claims[0].total, claims[0].total_max)
        self.upload.waiting += bool(claims)
        return ""

    def _offer(self, line: Line, offer: Offer, shown: str, grade: str, is_untouched: bool) -> None:
        upload, request = self.upload, self.request
        is_forced = request.overwrite and upload.is_in_hand
        # A roster that is given, or a unit that is named, says to go by the roster and not by what was sent.
        is_fresh = request.roster is not None and request.roster.content == self.roster.content
        is_asked_for = upload.is_in_hand and (is_fresh or (request.is_export and bool(request.units)))
        if re.search(r"[^\W\d]", shown):
            upload.concerns.append(f"{line.display_name}, {upload.unit}: the roster says {shown!r}, which is left.")
        elif shown == grade and (offer.expected == [grade] or not is_untouched):
            offer.expected = [grade]
        elif not (is_untouched or is_forced):
            upload.changed_in_lms.append(f"{line.display_name} ({shown or 'blank'} there, {grade} here)")
        elif offer.state == "sent" and offer.expected[-1] == grade and not (is_asked_for or is_forced):
            upload.sent_before += 1
        else:
            offer.expected = offer.expected if is_untouched else [shown]
            offer.expected += [] if offer.expected[-1] == grade else [grade]
            offer.state = "exported" if request.is_export else "listed"
            upload.grades[line.id] = grade
            upload.corrections += len(offer.expected) > 2
            if before := offer.expected[-2]:
                upload.replacing.append(f"{line.display_name} ({before} with {grade})")
