import pytest
from playwright.sync_api import expect

from lexserver.api.caller import known_learner, learner
from lexserver.cli.build import every_artefact
from lexserver.learner.identity import LOCAL_LEARNER

ELSEWHERE = {"REMOTE_ADDR": "192.0.2.1"}
PAGES = ["/", "/kanji", "/read", "/explore", "/practice", "/write"]


def test_callers_are_told_apart(app, client):
    token = client.post("/api/learners", json={}).json["token"]

    def caller(**request):
        with app.test_request_context(environ_base={"REMOTE_ADDR": "127.0.0.1"}, **request):
            return known_learner()

    assert caller() == caller(headers={"Cookie": "lexserver=stale"}) == LOCAL_LEARNER
    assert (
        caller(headers={"Authorization": f"Bearer {token}"})
        == caller(headers={"Cookie": f"lexserver={token}"})
        == 2
    )
    assert caller(environ_overrides=ELSEWHERE) is caller(headers={"X-Forwarded-For": "192.0.2.1"}) is None


def test_a_visitor_gets_a_cookie_when_they_first_store_something(app):
    app.add_url_rule("/who", view_func=lambda: {"learner": learner()}, methods=["POST"])
    visitor = app.test_client()
    first, second = (visitor.post("/who", environ_base=ELSEWHERE) for _ in range(2))
    assert first.json == second.json == {"learner": 2}
    assert "HttpOnly" in first.headers["Set-Cookie"]


def test_tokens_are_not_stored(client, home):
    token = client.post("/api/learners", json={}).json["token"]
    assert all(token.encode() not in file.read_bytes() for file in home.iterdir())


@pytest.mark.parametrize(
    ("path", "request_", "status", "code"),
    [
        ("/api/nothing", {}, 404, "not-found"),
        ("/api/health", {}, 405, "method-not-allowed"),
        ("/api/highlight", {"data": "{"}, 400, "invalid-json"),
        ("/api/highlight", {"json": {"text": 5}}, 400, "invalid-request"),
        ("/api/highlight", {"data": "[" * 100_000, "content_type": "application/json"}, 400, "invalid-json"),
        (
            "/api/decisions",
            {"data": '{"chunk": "\\ud800"}', "content_type": "application/json"},
            400,
            "invalid-json",
        ),
        ("/api/highlight", {"json": {"text": "a" * 2**24}}, 413, "too-large"),
        ("/api/learners", {"headers": {"Origin": "https://example.org"}}, 403, "wrong-origin"),
        ("/api/learners", {"headers": {"Host": "example.org"}}, 403, "wrong-host"),
    ],
)
def test_errors_have_one_shape(client, path, request_, status, code):
    answer = client.post(path, **request_)
    assert (answer.status_code, answer.json["error"]["code"]) == (status, code)
    assert answer.json["error"]["message"]


@pytest.mark.parametrize("width", [360, 1280])
def test_every_page_has_the_shell_and_fits(page, build, width):
    build(every_artefact())
    page.set_viewport_size({"width": width, "height": 700})
    for path in [*PAGES, "/nowhere"]:
        page.goto(path)
        expect(page.get_by_role("navigation", name="Pages")).to_be_visible()
        expect(page.locator("footer")).to_contain_text("KanjiVG")
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path


def test_the_theme_is_remembered(page):
    page.goto("/")
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.get_by_role("button", name="Switch between light and dark").press("Enter")
    page.reload()
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") != light


def test_the_api_docs_need_no_network(page, server):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/api/docs")
    expect(page.get_by_text("/api/kanji/similar").first).to_be_visible()
    assert all(url.startswith((server, "data:")) for url in asked)
