"""Each LMS as its files show it: what it hands out, and what its importers make of what is sent back."""

import csv
import io
import re
import zipfile
from datetime import datetime

from helpers.terms import named
from helpers.tiny import UNIT_1, UNIT_2, UNITS

# Username, first name and last name. The first two are namesakes, and the last hands in nothing.
PEOPLE = [("student_a", "Zoë", "Student"), ("student_a2", "Zoë", "Student"), ("1003", "C", "Peña"), ("d", "D", "Last")]
USERNAMES = [username for username, *_ in PEOPLE]
MORNING = datetime(2027, 1, 5, 9, 26)


def on_blackboard(username, files, when=MORNING, assignment="Unit_1", receipt=True):
    stem = f"{assignment}_{username}_attempt_{when:%Y-%m-%d-%H-%M-%S}"
    text = f"Name: Some Student ({username})\nAssignment: {assignment}\nCurrent Grade: Needs Grading\n"
    return named(f"{stem}_", files) | ({f"{stem}.txt": text} if receipt else {})


def on_brightspace(user, name, files, when=MORNING, assignment=2557369):
    time = f"{when:%b} {when.day}, {when.year} {int(f'{when:%I}')}{when:%M %p}"
    return named(f"{user}-{assignment} - {name} - {time}/", files) | {"index.html": "<html></html>"}


def written(rows, delimiter=",", encoding="utf-8", quoting=csv.QUOTE_MINIMAL):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, quoting=quoting).writerows(rows)
    return text.getvalue().encode(encoding)


def as_excel_saves(rows):
    """In Germany: semicolons, decimal commas, Windows-1252, no zeros after the comma, and an empty row and column."""
    cells = [[re.sub(r"^\d+\.\d+$", lambda n: f"{float(n[0]):g}".replace(".", ","), c) for c in row] for row in rows]
    return written([[*row, ""] for row in (*cells, [""] * len(rows[0]))], ";", "cp1252")


class Campus:
    """`grades` and `inboxes` are what the LMS holds, by unit and username."""

    def __init__(self):
        self.grades, self.inboxes = {UNIT_1: {}, UNIT_2: {}}, {UNIT_1: {}, UNIT_2: {}}

    def exported(self, unit):
        return written(self.rows(unit))

    def shown(self, unit, username, blank=""):
        return f"{self.grades[unit][username]:.2f}" if username in self.grades[unit] else blank

    def take_grades(self, unit, path):
        text = path.read_bytes().decode("utf-8-sig", errors="replace")
        header, *rows = csv.reader(io.StringIO(text), delimiter=";" if ";" in text.splitlines()[0] else ",")
        for cells in (dict(zip(header, row, strict=True)) for row in rows):
            if entry := self.grade_in(unit, cells):
                self.grades[unit][entry[0]] = float(entry[1].replace(",", "."))

    def take_feedback(self, unit, folder):
        """As an instructor would hand back a flat folder, by the username that ends each name."""
        for path in (folder / "hand-back" / unit).glob("*.html"):
            (username,) = [name for name in USERNAMES if path.stem.endswith(f"_{name}")]
            self.inboxes[unit][username] = [path.read_text(encoding="utf-8")]


class ZipTaker(Campus):
    def take_feedback(self, unit, folder):
        """Each zip is uploaded once."""
        for path in sorted((folder / "hand-back").glob(f"{unit}-*.zip")):
            with zipfile.ZipFile(path) as archive:
                for name in archive.namelist():
                    self.inboxes[unit].setdefault(self.recipient(unit, name), []).append(archive.read(name).decode())
            path.unlink()


class Canvas(ZipTaker):
    def __init__(self):
        super().__init__()
        self.uploads, self.attachments = 500, {}

    def hand_in(self, unit, index, files, when=MORNING):
        name = f"{PEOPLE[index][2]}{PEOPLE[index][1]}".lower()
        self.uploads += len(files)
        found = {f"{name}_{11 + index}_{self.uploads + n}_{file}": files[file] for n, file in enumerate(files)}
        self.attachments[unit, index] = set(found)
        return found

    def rows(self, unit):
        header = [
            "Student",
            "ID",
            "SIS Login ID",
            "Section",
            *(f"{UNITS[each].title} ({each[1]})" for each in self.grades),
        ]
        return [header, ["    Points Possible", "", "", "", "100.00", "100.00"]] + [
            [f"{last}, {first}", str(11 + index), name, "One", *(self.shown(each, name) for each in self.grades)]
            for index, (name, first, last) in enumerate(PEOPLE)
        ]

    def grade_in(self, unit, cells):
        assert list(cells)[:-1] == ["Student", "ID", "SIS Login ID", "Section"]
        return cells["ID"] and (USERNAMES[int(cells["ID"]) - 11], cells[f"{UNITS[unit].title} ({unit[1]})"])

    def recipient(self, unit, name):
        index = int(next(part for part in name.split("_") if part.isdigit())) - 11
        assert name in self.attachments[unit, index]
        return USERNAMES[index]


class Moodle(ZipTaker):
    def hand_in(self, unit, index, files, when=MORNING):
        return named(f"{' '.join(PEOPLE[index][1:])}_{unit[1]}{index}_assignsubmission_file/", files)

    def rows(self, unit):
        header = "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments"
        return [header.split(",")] + [
            [
                f"Participant {unit[1]}{n}",
                f"{first} {last}",
                f"{name}@example.org",
                "",
                self.shown(unit, name),
                "100.00",
                "-",
                "",
            ]
            for n, (name, first, last) in enumerate(PEOPLE)
        ]

    def grade_in(self, unit, cells):
        assert "points" in cells["Feedback comments"]
        assert cells["Last modified (grade)"] == "-"
        return USERNAMES[int(cells["Identifier"].removeprefix(f"Participant {unit[1]}"))], cells["Grade"]

    def recipient(self, unit, name):
        _, number, *plugin = name.partition("/")[0].split("_")
        assert (number[0], plugin) == (unit[1], ["assignsubmission", "file"])
        return USERNAMES[int(number[1:])]


class Blackboard(Campus):
    def hand_in(self, unit, index, files, when=MORNING):
        return on_blackboard(USERNAMES[index], files, when, f"Unit_{unit[1]}")

    def title(self, unit):
        return f"Unit_{unit[1]} [Total Pts: 100 Score] |134423{unit[1]}"

    def rows(self, unit):
        header = ["Last Name", "First Name", "Username", "Student ID", "Last Access", "Availability"]
        header += ["Total [Total Pts: up to 200 Score] |99", *map(self.title, self.grades)]
        return [header] + [
            [
                last,
                first,
                name,
                "",
                "2027-01-05 09:26:00",
                "Yes",
                "",
                *(self.shown(u, name, "Needs Grading") for u in self.grades),
            ]
            for name, first, last in PEOPLE
        ]

    def exported(self, unit):
        dialect = ("\t", "utf-16") if unit == UNIT_1 else (",", "utf-8-sig")
        return written(self.rows(unit), *dialect, csv.QUOTE_ALL)

    def grade_in(self, unit, cells):
        assert list(cells) == ["Last Name", "First Name", "Username", self.title(unit)]
        return cells["Username"], cells[self.title(unit)]


class Brightspace(Campus):
    def hand_in(self, unit, index, files, when=MORNING):
        return on_brightspace(397063 + index, " ".join(PEOPLE[index][1:]), files, when, int(f"255736{unit[1]}"))

    def title(self, unit):
        return f"{UNITS[unit].title} Points Grade <Numeric MaxPoints:100 Weight:10>"

    def rows(self, unit):
        header = ["OrgDefinedId", "Username", "Last Name", "First Name", *map(self.title, self.grades)]
        return [[*header, "Calculated Final Grade Numerator", "End-of-Line Indicator"]] + [
            [f"#00{index}", f"#{name}", last, first, *(self.shown(each, name) for each in self.grades), "", "#"]
            for index, (name, first, last) in enumerate(PEOPLE)
        ]

    def grade_in(self, unit, cells):
        assert list(cells.items())[5:] == [("End-of-Line Indicator", "#")]
        assert "," not in cells[self.title(unit)]
        return cells["Username"].removeprefix("#"), cells[self.title(unit)]
