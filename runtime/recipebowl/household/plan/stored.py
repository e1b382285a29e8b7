"""The plan as a setting: a key for each date, and three more."""

import json
from dataclasses import asdict, dataclass
from datetime import date
from typing import Self

from recipebowl.household.plan.nights import Night, Nights
from recipebowl.household.plan.request import Request
from recipebowl.household.settings import Stored, damaged


@dataclass
class StoredPlan:
    """Past nights are kept for some weeks, so that the next plan differs."""

    nights: Nights
    request: Request
    declined: list[str]
    """The ids of meals for which the cook asked for another."""
    sent: list[str]
    """The ids of meals that were put on the shopping list."""

    @classmethod
    def read(cls, stored: Stored) -> Self:
        """The inverse of `written`."""
        rest = dict(stored)
        try:
            request = Request(**json.loads(rest.pop("request", ["{}"])[0]))
            declined, sent = rest.pop("declined", []), rest.pop("sent", [])
            nights = {date.fromisoformat(day): Night._make(each) for day, each in rest.items()}
        except (ValueError, TypeError, IndexError):
            raise damaged("plan") from None
        return cls(nights, request, declined, sent)

    def written(self) -> Stored:
        """As a setting's value."""
        nights = {day.isoformat(): list(night) for day, night in sorted(self.nights.items())}
        request = [json.dumps(asdict(self.request))]
        return nights | {"request": request, "declined": self.declined, "sent": self.sent}
