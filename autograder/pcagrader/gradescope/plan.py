"""What an autograder zip is to grade, and within which limits. It holds the secret seed."""

from __future__ import annotations

from dataclasses import dataclass

PLAN_FILE = "plan.json"
MEGABYTES, MINUTES = 768, 10  # Gradescope's defaults.


@dataclass(frozen=True)
class Plan:
    unit: str
    seed: int
    points: dict[str, float]
    seconds: float  # For one step.
    megabytes: int = MEGABYTES
    minutes: int = MINUTES

    @property
    def stop_after(self) -> int:
        """Seconds. Gradescope gives 0, and shows no result, if it has to stop a run itself."""
        return self.minutes * 60 - 30
