import io
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from lexserver.api import metering, rates
from lexserver.app import create_app
from lexserver.kanji.learning import QUORUM
from lexserver.learner.allowances import Allowances, Rate, TooOftenError
from lexserver.learner.refit import refit
from lexserver.store.home import ALLOWANCES

TEXT = {"text": "She gave it up."}


@pytest.fixture
def share(monkeypatch):
    """Makes one of the shares small, and slow to come back."""

    def shrink(name, address, learner=None):
        monkeypatch.setattr(rates, name, rates.Share("calls", address, learner, rates.DAY))

    return shrink


def statuses(answers):
    return [answer.status_code for answer in answers]


def test_a_bucket_refills_steadily(home, monkeypatch):
    home.mkdir()
    allowances, bucket, now = Allowances(), Rate("calls", 3, 60).of("someone"), time.time()
    monkeypatch.setattr(time, "time", lambda: now)
    for _ in range(3):
        allowances.take(bucket)
    with pytest.raises(TooOftenError) as refused:
        allowances.take(bucket)
    assert refused.value.retry_after == 20
    now += 20
    allowances.take(bucket)
    with pytest.raises(TooOftenError):
        allowances.take(bucket)


def test_a_damaged_file_of_allowances_is_replaced(visitor, home):
    (home / ALLOWANCES).write_bytes(b"not a database" * 1000)
    assert visitor().post("/api/learners").status_code == 200


def test_new_learners_are_counted_exactly_across_workers(visitor, share):
    share("NEW_LEARNERS", 10)
    workers = [create_app() for _ in range(3)]

    def mint(number):
        client = visitor(f"2001:db8::{number}", to=workers[number % 3])
        return client.post("/api/learners") if number % 2 else client.post("/api/saved", json={"item": "cat"})

    with ThreadPoolExecutor(8) as threads:
        answers = sorted(threads.map(mint, range(30)), key=lambda answer: answer.status_code)
    assert statuses(answers) == [200] * 10 + [429] * 20
    assert int(answers[-1].headers["Retry-After"]) > 0 and answers[-1].json["error"]["code"] == "rate-limited"
    assert visitor("198.51.100.1, 2001:db8::ffff").post("/api/learners").status_code == 429
    assert visitor("2001:db8:0:1::1").post("/api/learners").status_code == 200


def test_guesses_are_counted_across_workers(visitor, sensei):
    wrong = sensei | {"password": "wrong"}
    answers = [visitor(to=create_app()).post("/api/me/sign-in", json=wrong) for _ in range(6)]
    assert statuses(answers) == [401] * 5 + [429] and answers[-1].headers["Retry-After"]


def test_right_passwords_are_limited_too(visitor, sensei, share):
    share("SIGN_INS", 2)
    assert statuses(visitor().post("/api/me/sign-in", json=sensei) for _ in range(3)) == [200, 200, 429]


def test_a_class_of_forty_behind_one_address(visitor, monkeypatch):
    monkeypatch.setattr("lexserver.learner.accounts._scrypt", lambda password, _: password.encode())

    def lesson(number):
        pupil, account = visitor(), {"name": f"pupil {number}", "password": "long enough"}
        return [
            pupil.post("/api/me/account", json=account),
            pupil.post("/api/me/sign-in", json=account | {"password": "mistyped"}),
            pupil.post("/api/me/sign-in", json=account),
            pupil.post("/api/tests", json={"level": "N5", "length": 10}),
            pupil.get("/api/concordance?q=fact"),
            *(pupil.post("/api/highlight", json=TEXT) for _ in range(5)),
        ]

    for number in range(40):
        assert statuses(lesson(number)) == [200, 401, *[200] * 8]


def test_one_learner_cannot_spend_a_classs_share(visitor, editor, share):
    share("COSTLY_CALLS", 5, 3)
    first, second = (visitor(token=visitor().post("/api/learners").json["token"]) for _ in range(2))
    assert statuses(first.post("/api/highlight", json=TEXT) for _ in range(5)) == [200] * 3 + [429] * 2
    assert statuses(second.post("/api/highlight", json=TEXT) for _ in range(3)) == [200, 200, 429]
    assert (
        second.get("/api/words?q=cat").status_code
        == editor.post("/api/highlight", json=TEXT).status_code
        == 200
    )


def test_processor_time_is_counted_even_while_a_file_is_sent(visitor, share):
    visitor().get("/api/concordance?q=the")
    share("WORK_SECONDS", 0.03)
    assert visitor().get("/api/concordance/export?q=the&limit=10000", buffered=True).status_code == 200
    assert visitor().get("/api/words?q=cat").status_code == 429
    assert visitor().get("/api/health").status_code == 200


def test_costly_paths_exist(app):
    rules = [rule.rule for rule in app.url_map.iter_rules()]
    assert all(any(rule.startswith(path) for rule in rules) for path in metering.COSTLY)


@pytest.mark.parametrize("public_host", [""])
def test_the_machines_own_user_has_no_limits(client, share):
    share("NEW_LEARNERS", 1)
    assert statuses(client.post("/api/learners") for _ in range(3)) == [200] * 3


def test_books_count_by_their_text_and_cannot_fill_the_disk(visitor, editor, share, monkeypatch):
    def shelve(client, word):
        return client.post(
            "/api/books", data={"file": (io.BytesIO(f"A {word} sat. ".encode() * 5000), "a.txt")}
        )

    share("STORED_BYTES", 100_000)
    assert statuses(shelve(visitor(), word) for word in ("cat", "dog")) == [200, 429]
    usage = shutil.disk_usage(".")._replace(free=2**20)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    assert statuses([shelve(visitor("192.0.2.8"), "cat"), shelve(editor, "cat")]) == [507, 200]


def test_fetching_is_rationed_and_never_reaches_the_server_itself(visitor, share, port):
    share("FETCHES", 2)
    asked = [visitor().post("/api/books/fetch", json={"url": f"http://127.0.0.1:{port}/"}) for _ in range(3)]
    assert [each.json["error"]["code"] for each in asked] == ["private-address"] * 2 + ["rate-limited"]


def test_only_a_few_learners_from_one_address_reach_the_refit(visitor, database):
    for _ in range(10):
        learner = visitor(token=visitor().post("/api/learners").json["token"])
        learner.post("/api/answers", json={"language": "en", "answers": [{"item": "cat", "knows": False}]})
    assert refit(database)[0].answers == rates.VOICES.address


def test_one_address_is_no_quorum_however_many_learners_it_makes(visitor):
    def neighbours():
        return visitor().get("/api/kanji/similar?q=働").json["neighbours"]

    def walk(address):
        learner = visitor(address, token=visitor(address).post("/api/learners").json["token"])
        assert learner.post("/api/kanji/searches", json={"path": ["働", "猫"]}).status_code == 200

    before = neighbours()
    for _ in range(40):
        walk("192.0.2.7")
    assert rates.VOICES.address < QUORUM and neighbours() == before
    for number in range(5):
        walk(f"198.51.100.{number}")
    assert "猫" in [each["kanji"] for each in neighbours()]
