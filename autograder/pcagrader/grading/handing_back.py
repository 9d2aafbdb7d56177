"""Packs the final feedback pages to go back: in a zip for an LMS that takes one, and otherwise in a flat folder.

A zip holds what no earlier one did, and is never written again. So uploading each zip once sends nothing twice.
"""

from __future__ import annotations

import io
import json
import os
import zipfile
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from pcagrader.files import drafted
from pcagrader.grading import lms
from pcagrader.grading.class_list import ClassList
from pcagrader.grading.ledger import Key
from pcagrader.grading.mark_sheet import Standing
from pcagrader.grading.term import Term


@dataclass
class Packed:
    """What has been packed of one unit. Each value is the digest of what a page says."""

    zips: int = 0
    zipped: dict[str, str] = field(default_factory=dict)  # By student.
    loose: dict[str, str] = field(default_factory=dict)  # By the file's name.


@dataclass
class Parcel:
    """What one export has to hand back of a unit. Its paths are from the course folder."""

    unit: str
    folder: Path
    zip: Path | None = None  # The latest.
    zipped: int = 0  # Pages in it, if it is new.
    follows_another: bool = False
    corrections: int = 0  # Those of them that replace a page in an earlier zip.
    loose: int = 0
    newly_loose: list[str] = field(default_factory=list)
    waiting: int = 0  # Final pages of which it is not known whose they are.


def hand_back(term: Term, people: ClassList, standings: list[Standing], again: Collection[str]) -> list[Parcel]:
    """For the units in `again`, one zip with every page takes the place of the earlier ones."""
    by_unit = defaultdict(list)
    for standing in (each for each in standings if each.unit):
        by_unit[standing.unit].append(standing)
    records, parcels = term.ledger.packed(), []
    for unit in sorted(by_unit.keys() | records.keys()):
        packer = _Packer(term, people, Parcel(unit, Path("hand-back", unit)), Packed(**records.get(unit, {})))
        packer.pack(by_unit[unit], unit in again)
        parcels.append(packer.parcel)
    return parcels


@dataclass(frozen=True)
class _Packer:
    term: Term
    people: ClassList
    parcel: Parcel
    packed: Packed

    def pack(self, standings: list[Standing], again: bool) -> None:
        earlier = [self._zip_path(number + 1) for number in range(self.packed.zips)]
        if again:
            self.packed.zipped.clear()
        final = [each for each in standings if each.status == "graded"]
        entries, loose = self._addressed([each for each in final if self.packed.zipped.get(each.student) != each.page])
        if entries:
            self._write_zip(entries)
        if self._fill_folder(loose) or entries or again:
            with self.term.ledger.transaction():
                self.term.ledger.record_packed(self.parcel.unit, self.packed)
        for path in earlier if again else ():
            (self.term.folder.root / path).unlink(missing_ok=True)
        self.parcel.zip = self._zip_path(self.packed.zips) if self.packed.zipped else None

    def _addressed(self, standings: list[Standing]) -> tuple[dict[str, Standing], dict[str, Standing]]:
        """By their paths in the zip, and by their names in the folder."""
        roster, entries, loose = self.people.roster(self.parcel.unit), {}, []
        for standing in standings:
            key = Key(standing.student, standing.unit)
            sender, owners = self.people.sender(key), self.people.owners.get(key)
            if not lms.is_addressable(sender, owners):
                self.parcel.waiting += 1
            elif entry := lms.feedback_entry(sender, key.unit, standing.attachment, roster, owners):
                entries[entry] = standing
            else:
                loose += [(f"{name}.html", standing) for name in lms.recipients(sender, owners)]
        claims = Counter(name.casefold() for name, _ in loose)
        self.parcel.waiting += sum(count for count in claims.values() if count > 1)
        return entries, {name: standing for name, standing in loose if claims[name.casefold()] == 1}

    def _zip_path(self, number: int) -> Path:
        return self.parcel.folder.with_name(f"{self.parcel.unit}-{number}.zip")

    def _page(self, standing: Standing) -> bytes:
        folder = self.term.folder.place("feedback", standing.student, standing.unit)
        return (folder / f"{standing.unit}.html").read_bytes()

    def _write_zip(self, entries: dict[str, Standing]) -> None:
        self.packed.zips += 1
        path = self.term.folder.root / self._zip_path(self.packed.zips)
        with drafted(path) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, standing in entries.items():
                archive.writestr(name, _as_type_of(name, self._page(standing), standing.unit))
        self.parcel.zipped, self.parcel.follows_another = len(entries), bool(self.packed.zipped)
        self.parcel.corrections = sum(each.student in self.packed.zipped for each in entries.values())
        self.packed.zipped |= {each.student: each.page for each in entries.values()}

    def _fill_folder(self, wanted: dict[str, Standing]) -> bool:
        """Returns whether anything has changed. Files that a person has put there are left."""
        folder, before = self.term.folder.root / self.parcel.folder, self.packed.loose
        present = set(os.listdir(folder)) if folder.is_dir() else set()
        for name in before.keys() - wanted.keys():
            (folder / name).unlink(missing_ok=True)
        self.packed.loose = {name: f"{each.student} {each.page}" for name, each in wanted.items()}
        stale = [name for name, page in self.packed.loose.items() if name not in present or before.get(name) != page]
        for name in stale:
            self.term.folder.write(folder / name, self._page(wanted[name]))
        self.parcel.loose, self.parcel.newly_loose = len(wanted), stale
        return self.packed.loose != before


def _as_type_of(name: str, page: bytes, unit: str) -> bytes:
    """Canvas gives a comment's file the name of the student's own, so it must open as that would."""
    if name.lower().endswith(".zip"):
        with zipfile.ZipFile(wrapped := io.BytesIO(), "w") as archive:
            archive.writestr(f"{unit}-feedback.html", page)
        return wrapped.getvalue()
    if not name.lower().endswith(".ipynb"):
        return page
    body = page.decode().partition("<body")[2].partition(">")[2].rpartition("</body>")[0]
    shown = {"output_type": "display_data", "data": {"text/html": body}, "metadata": {}}
    note = "# Your feedback is below. Do not run this cell, or save this file over your own."
    cell: dict[str, object] = {
        "cell_type": "code",
        "execution_count": None,
        "metadata": {},
        "outputs": [shown],
        "source": note,
    }
    return json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}).encode()
