"""The one error that users are meant to see."""


class CourseError(Exception):
    """Something that the user can mend, told in a sentence with no traceback."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]
