"""The error that a learner sees when data cannot be loaded."""


class DataUnavailableError(RuntimeError):
    """A data set that is not bundled could not be loaded."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a traceback, which would bury the advice.
        return [str(self)]
