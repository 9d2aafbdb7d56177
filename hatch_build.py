"""Puts the course into the wheel, and gives the package a version that rises with every change to it."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface

ROOT = Path(__file__).parent
sys.path.insert(0, str(ROOT / "autograder"))

from pcagrader.building import packaging  # noqa: E402
from pcagrader.errors import CourseError  # noqa: E402


class Version(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        metadata["version"] = packaging.version(ROOT, self.config["release"])


class BundledCourse(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # It reads the course from the clone.
            return
        try:
            paths = packaging.course_files(ROOT)
        except CourseError as error:
            sys.exit(str(error))
        for path in paths:
            build_data["force_include"][str(path)] = f"pcagrader/bundled/{path.relative_to(ROOT).as_posix()}"
