"""How far one address can bend the shared models, by making every learner that a hosted server lets it.

python -m benchmarks.minting
"""

import os
from itertools import count, takewhile

import numpy as np
from flask.testing import FlaskClient
from wordfreq import top_n_list

from benchmarks.serving import scratch_home
from lexserver.app import create_app
from lexserver.learner.refit import refit

CLASS, ANSWERS_EACH = 40, 150
WORDS = [word for word in top_n_list("en", 30_000)[200::50] if word.isalpha()]


def main() -> None:
    os.environ["LEXSERVER_PUBLIC_HOST"] = "localhost"
    app, chance = create_app(), np.random.default_rng(0)

    def learner(address: str) -> FlaskClient | None:
        client = app.test_client()
        client.environ_base["HTTP_X_FORWARDED_FOR"] = address
        token = client.post("/api/learners").json.get("token")
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {token}"
        return client if token else None

    def answer(client: FlaskClient, said: dict[str, bool]) -> None:
        answers = [{"item": item, "knows": bool(knows)} for item, knows in said.items()]
        client.post("/api/answers", json={"language": "en", "answers": answers})

    def newcomer() -> tuple[np.ndarray, list[str]]:
        refit(app.extensions["database"])
        client = app.test_client()
        known = client.post("/api/predictions", json={"language": "en", "items": WORDS}).json["p_known"]
        return np.array(known), [
            each["kanji"] for each in client.get("/api/kanji/similar?q=働").json["neighbours"]
        ]

    truth = newcomer()[0]
    for number in range(CLASS):
        asked = chance.choice(len(WORDS), ANSWERS_EACH, replace=False)
        answer(learner(f"198.51.100.{number}"), {WORDS[at]: chance.random() < truth[at] for at in asked})
    before, neighbours = newcomer()

    minted = list(takewhile(bool, (learner("192.0.2.1") for _ in count())))
    for client in minted:
        answer(client, dict(zip(WORDS, before < np.median(before), strict=True)))
        client.post("/api/kanji/searches", json={"path": ["働", "猫"]})
    after, moved = newcomer()

    change, likeness = np.abs(after - before).mean(), np.corrcoef(before, after)[0, 1]
    print(f"{CLASS} honest learners gave {ANSWERS_EACH} answers each. One address made {len(minted)} more,")
    print(f"and each gave {len(WORDS):,} answers upside down, and walked from 働 to 猫.")
    print(f"A newcomer's kanji neighbours: {'unchanged' if moved == neighbours else 'changed'}")
    print(f"Their p_known: mean change {change:.3f}, r = {likeness:.3f}")


if __name__ == "__main__":
    with scratch_home():
        main()
