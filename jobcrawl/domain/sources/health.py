"""Whether a source works, judged day by day."""

from dataclasses import dataclass
from datetime import date

ABNORMAL_DAYS_TO_BREAK = 3


@dataclass
class JobSourceHealth:
    abnormal_days: int = 0
    last_abnormal_on: date | None = None
    broken: bool = False
    failure_episode: int = 0

    @property
    def label(self) -> str:
        return "broken" if self.broken else "abnormal" if self.abnormal_days else "healthy"

    def record_abnormal(self, day: date) -> bool:
        """True on the day that breaks the source, and on no other."""
        if day != self.last_abnormal_on or not self.abnormal_days:
            self.abnormal_days += 1
            self.last_abnormal_on = day
        return self.abnormal_days >= ABNORMAL_DAYS_TO_BREAK and self.record_broken()

    def record_broken(self) -> bool:
        """Break at once. True when that begins an episode."""
        if self.broken:
            return False
        self.broken = True
        self.failure_episode += 1
        return True

    def record_normal(self) -> bool:
        """True when that ends an episode."""
        recovered = self.broken
        self.abnormal_days = 0
        self.broken = False
        return recovered
