"""Refitting while nobody is using the server."""

import logging
import threading
import time

import sqlalchemy as sa

from lexserver.errors import ConflictError
from lexserver.learner.tables import answers, shared_models
from lexserver.store import Database

IDLE_SECONDS = 300
NEW_ANSWERS = 100


class IdleRefit:
    def __init__(self, database: Database, idle_seconds: float = IDLE_SECONDS) -> None:
        self._database, self._idle_seconds = database, idle_seconds
        self._last_request = time.monotonic()
        self._tried = 0

    def note_request(self) -> None:
        self._last_request = time.monotonic()

    def start(self) -> None:
        threading.Thread(target=self._watch, name="refit", daemon=True).start()

    def refit_if_due(self) -> bool:
        if time.monotonic() - self._last_request < self._idle_seconds:
            return False
        with self._database.read() as connection:
            last = sa.select(*answers.c["id", "time"]).order_by(answers.c.id.desc()).limit(1)
            newest, answered = connection.execute(last).first() or (0, 0)
            fitted = connection.scalar(sa.select(sa.func.min(shared_models.c.last_answer))) or 0
        # A recent answer is how this process hears that another one is busy.
        if (
            newest < max(fitted, self._tried) + NEW_ANSWERS
            or 0 <= time.time() - answered < self._idle_seconds
        ):
            return False
        from lexserver.learner.refit import refit

        self._tried = newest
        try:
            with self._database.alone("refit"):
                refit(self._database)
        except ConflictError:  # another process is at it
            return False
        return True

    def _watch(self) -> None:
        while True:
            time.sleep(self._idle_seconds / 5)
            try:
                self.refit_if_due()
            except Exception:
                logging.getLogger(__name__).exception("The refit failed, so the model is unchanged.")
