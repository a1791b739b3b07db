import pytest


def test_answers_belong_to_their_learner_and_language(client):
    mine, theirs = (
        {"Authorization": f"Bearer {client.post('/api/learners').json['token']}"} for _ in range(2)
    )
    client.post(
        "/api/answers", json={"language": "es", "answers": [{"item": "no", "knows": False}]}, headers=mine
    )

    def predict(language, headers):
        return client.post("/api/predictions", json={"language": language, "items": ["no"]}, headers=headers)

    assert predict("es", mine).json["p_known"] == [0]
    assert predict("es", theirs).json["p_known"][0] > 0.8
    assert predict("en", mine).json["p_known"][0] > 0.8


@pytest.mark.parametrize(
    ("language", "item", "code"), [("klingon", "qapla", "unknown-language"), ("en", " ", "empty-item")]
)
def test_a_bad_batch_stores_nothing(client, language, item, code):
    answers = [{"item": "cat", "knows": True}, {"item": item, "knows": True}]
    response = client.post("/api/answers", json={"language": language, "answers": answers})
    assert (response.status_code, response.json["error"]["code"]) == (400, code)
    assert client.get("/api/me/words").json["size"]["answers"] == 0


@pytest.mark.parametrize("language", ["en", "ja", "es"])
def test_the_placement_check_waits_for_an_answer_and_ends(client, language):
    step = client.get(f"/api/placement?language={language}").json
    assert step == client.get(f"/api/placement?language={language}").json
    for number in range(1, 21):
        assert (step["number"], step["placed"]) == (number, False)
        answer = {"language": language, "item": step["item"], "knows": number % 2 == 0}
        step = client.post("/api/placement", json=answer).json
    assert (step["item"], step["placed"]) == (None, True)


def test_the_placement_check_can_be_taken_again_with_other_words(client):
    asked = set()
    for _ in range(2):
        step = client.get("/api/placement?again=true").json
        for number in range(1, 21):
            assert step["number"] == number
            asked.add(step["item"])
            step = client.post("/api/placement", json={"item": step["item"], "knows": number % 2 == 0}).json
        assert step["item"] is client.get("/api/placement").json["item"] is None
    assert len(asked) == 40
