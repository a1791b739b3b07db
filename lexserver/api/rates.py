"""What a visitor may use up. An address's share suits a class of 40, and one learner cannot spend it all."""

from typing import NamedTuple

from flask import current_app

from lexserver.api.peer import client_address, site
from lexserver.learner.allowances import Allowances, Bucket, Rate

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
MB = 2**20


class Share(NamedTuple):
    """So much for an address, and so much of that for each learner, in so many seconds."""

    what: str
    address: float
    learner: float | None
    seconds: float

    def buckets(self, learner: int | None = None) -> list[Bucket]:
        most = self.address * site().rate_factor
        buckets = [Rate(self.what, most, self.seconds).of(client_address())]
        if self.learner and learner is not None:
            buckets.append(Rate(self.what, self.learner * site().rate_factor, self.seconds).of(learner))
        return buckets


NEW_LEARNERS = Share("new learners from your address", 100, None, 4 * HOUR)
SIGN_INS = Share("sign-ins from your address", 120, None, 15 * MINUTE)
COSTLY_CALLS = Share("requests", 400, 100, 20)
WORK_SECONDS = Share("long jobs", 120, 60, 4 * MINUTE)
FETCHES = Share("web addresses to fetch", 120, 30, HOUR)
STORED_BYTES = Share("things to store today", 500 * MB, 100 * MB, DAY)
# Fewer than the quorum that moves a kanji's neighbours.
VOICES = Share("voices", 3, None, 30 * DAY)


def allowances() -> Allowances:
    return current_app.extensions["allowances"]


def take(share: Share, learner: int | None = None, amount: float = 1) -> None:
    allowances().take(*share.buckets(learner), amount=amount)
