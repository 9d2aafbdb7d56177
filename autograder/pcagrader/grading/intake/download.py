"""Works out whose each file is, from the layouts that Canvas, Moodle, nbgrader and people use."""

from __future__ import annotations

import contextlib
import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from pcagrader.course import CourseError
from pcagrader.exercises import LESSONS, UNITS
from pcagrader.grading.intake.canvas_names import Reading, first_reading, read_names
from pcagrader.grading.intake.files import File, in_folder, in_zip, open_zip

# The number is a participant's or a group's. Moodle's default group has none.
_MOODLE = re.compile(
    r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_(?:file|onlinetext|comments)_?(?P<file>.*)", re.S
)
_SECTION = re.compile(r"(section|sec|class|cohort|period|tutorial)([-_ .]+\w{1,2}|[-_ .]*\d\w{0,3})", re.I)
_TEST_STUDENT = "studenttest"  # Whom Canvas makes up for Student View.


@dataclass(frozen=True)
class Student:
    """Whom a download names. It may be a group, which only a roster can tell."""

    id: str  # Safe as a folder's name, in a CSV file and in formgrader's pages.
    name: str
    lms: str = ""  # "canvas" or "moodle", with that system's id.
    lms_id: str = ""


@dataclass(frozen=True)
class Upload:
    file: File
    number: int = 0  # Canvas numbers its uploads in order.
    late: bool | None = None


@dataclass
class Download:
    path: Path
    students: dict[Student, list[Upload]] = field(default_factory=dict)
    refusals: list[str] = field(default_factory=list)  # Of files that belong to nobody.


def student(name: str, lms: str = "", lms_id: str = "") -> Student:
    wanted = f"{name}_{lms_id}" if lms_id else name
    kept = (letter if letter in " _-.'’()@" or unicodedata.category(letter)[0] in "LMN" else "-" for letter in wanted)
    safe = "".join(kept).strip(" .-@").encode()[:120].decode(errors="ignore")
    if safe != wanted:  # Two names that differ only in what was removed must stay two students.
        safe = f"{safe}-{hashlib.sha256(wanted.encode()).hexdigest()[:6]}".lstrip("-")
    return Student(safe, name, lms, lms_id)


@contextlib.contextmanager
def open_download(path: Path, course: Path, canvas_ids: Collection[str] = ()) -> Iterator[Download]:
    """`canvas_ids` are the class's user ids, if a roster has given them."""
    if not path.exists():
        raise CourseError(f"There is no file or folder at {path}.")
    with contextlib.ExitStack() as stack:
        found = (
            in_folder(path, course.resolve())
            if path.is_dir()
            else in_zip(stack.enter_context(open_zip(path, str(path))))
        )
        download, files = Download(path), [each for file in found for each in _class_inside(file) or [file]]
        strays = [file for file in files if "leads out" in file.refusal and not _from_lms(file)]
        download.refusals = [f"{'/'.join(file.parts)} {file.refusal}." for file in strays]
        files = _out_of_sections(_unwrapped([file for file in files if file not in strays]))
        readings = read_names((file.name for file in files if len(file.parts) == 1), canvas_ids)
        for file in files:
            if not (owned := _from_lms(file, readings) or _from_layout(file, path.resolve().stem)):
                continue
            if (owned[0].lms, owned[0].name) == ("canvas", _TEST_STUDENT):
                download.refusals.append(f"{file.name} is from Canvas's Test Student.")
            else:
                download.students.setdefault(owned[0], []).extend([owned[1]] if file.load else [])
        if not download.students:
            raise CourseError(" ".join([f"There are no submissions in {path}.", *download.refusals]))
        yield download


def _class_inside(file: File) -> list[File]:
    """The files of a zip that is itself a download, and not one student's work."""
    if file.name.lower().endswith(".zip") and not _from_lms(file):
        with contextlib.suppress(CourseError):
            inside = list(in_zip(open_zip(file.read(), file.name)))
            owners = {owned[0] for each in inside if (owned := _from_lms(each))}
            return inside if len(owners) > 1 else []
    return []


def _from_lms(file: File, readings: Mapping[str, Reading] | None = None) -> tuple[Student, Upload] | None:
    for index, part in enumerate(file.parts):
        if match := _MOODLE.fullmatch(part):
            rest = (*filter(None, [match["file"]]), *file.parts[index + 1 :]) or (part,)
            return student(match["name"], "moodle", match["id"] or ""), Upload(replace(file, parts=rest))
    # Canvas's zips are flat. Deeper down, such a name is only a dated copy in somebody's folder.
    if len(file.parts) == 1 and file.load and (read := (readings or {}).get(file.name) or first_reading(file.name)):
        return student(read.name, "canvas", read.user), Upload(
            replace(file, parts=(read.file,)), read.upload, read.late
        )
    return None


def _is_coursework(part: str) -> bool:
    """Whether this names a unit or a notebook, and so not a person."""
    return part.startswith(("my-work", *UNITS, *(lesson.name for lesson in LESSONS))) and not part.lower().endswith(
        ".zip"
    )


def _from_layout(file: File, container: str) -> tuple[Student, Upload] | None:
    first, *rest = file.parts
    if _is_coursework(first):
        return student(_without_unit(container)), Upload(file)
    if rest or not file.load:
        return student(first), Upload(replace(file, parts=tuple(rest) or file.parts))
    if file.refusal or first.lower().endswith((".zip", ".ipynb", ".pdf", ".html")):
        return student(_without_unit(Path(first).stem)), Upload(file)
    return None  # The instructor's own notes or roster.


def _without_unit(stem: str) -> str:
    names = "|".join(re.escape(name) for name in (*UNITS, *(lesson.name for lesson in LESSONS if lesson.unit)))
    return re.sub(rf"[-_ ]*(?:{names})", "", stem).strip("-_ ") or stem


def _unwrapped(files: list[File]) -> list[File]:
    """Without the folders that hold the whole class, as when a download is unpacked and zipped again."""
    while True:
        tops = {file.parts[0] for file in files}
        wrapper = "submitted" if "submitted" in tops else next(iter(tops)) if len(tops) == 1 else ""
        inside = [replace(file, parts=file.parts[1:]) for file in files if file.parts[0] == wrapper and file.parts[1:]]
        if not inside or _MOODLE.fullmatch(wrapper) or (wrapper != "submitted" and not _is_a_class(inside)):
            return files
        files = inside


def _out_of_sections(files: list[File]) -> list[File]:
    """`Section A/bob/` is bob's. Namesakes in two sections keep the section in their names."""
    inside: dict[str, list[File]] = {}
    for file in files:
        if _SECTION.fullmatch(file.parts[0]) and file.parts[1:]:
            inside.setdefault(file.parts[0], []).append(replace(file, parts=file.parts[1:]))
    holds_a_class = any(map(_is_a_class, inside.values()))  # Then a section of one student is a section too.
    sections = inside if holds_a_class else {}
    moved = [file for file in files if file.parts[0] not in sections]
    names = Counter(top for held in (moved, *sections.values()) for top in {file.parts[0] for file in held})
    for section, held in sections.items():
        for file in held:
            top, *rest = file.parts
            is_shared = names[top] > 1 and not _from_lms(file)
            moved.append(replace(file, parts=(f"{section} {top}", *rest)) if is_shared else file)
    return moved


def _is_a_class(files: list[File]) -> bool:
    tops = {file.parts[0] for file in files}
    if "submitted" in tops or any(map(_from_lms, files)):
        return True
    loose = any(len(file.parts) == 1 and file.name.endswith(".ipynb") for file in files)
    return len(tops) > 1 and not loose and not any(map(_is_coursework, tops))
