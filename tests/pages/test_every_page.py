"""What must hold on every page: a clean console, no sideways scrolling, named controls, and a way on."""

import pytest
from playwright.sync_api import expect

# Each address, and what shows once it has loaded.
VIEWS = {
    "/": ".jobs",
    "/kanji": "#welcome",
    "/kanji?q=持&entry=1": "#entry",
    "/kanji?q=ちきん": ".word-card",
    "/kanji?q=zzzqq": "#notice.error",
    "/read": "#shelf li",
    "/read?example=news": "#text mark",
    "/read?example=japanese": "#text mark",
    "/explore": "#examples a",
    "/explore?word=fact": "#lines li",
    "/explore?word=気": "#see-also a",
    "/practice": "#start",
    "/practice?review": "#ratings a",
    "/write?example": "#score",
    "/write#class": "#class-form",
    "/words": "#dictionaries li",
}
CONTROLS = {
    "button",
    "link",
    "textbox",
    "searchbox",
    "combobox",
    "checkbox",
    "radio",
    "switch",
    "slider",
    "spinbutton",
}
TOO_OFTEN = {"error": {"code": "rate-limited", "message": "Wait a minute."}}


def unnamed_controls(page):
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    controls = [node for node in nodes if not node["ignored"] and node["role"]["value"] in CONTROLS]
    assert controls
    return [node["role"]["value"] for node in controls if not node["name"]["value"].strip()]


@pytest.mark.parametrize("width", [360, 1280])
def test_every_view_is_clean_fits_and_names_its_controls(page, width):
    logged = []
    page.on("console", lambda line: line.type == "error" and logged.append((line.text, line.location["url"])))
    page.set_viewport_size({"width": width, "height": 740})
    for address, loaded in VIEWS.items():
        page.goto(address)
        expect(page.locator(loaded).first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= width, address
        assert not unnamed_controls(page), address
        assert not logged, address


@pytest.mark.parametrize(
    "fail",
    [lambda route: route.abort(), lambda route: route.fulfill(status=429, json=TOO_OFTEN)],
    ids=["down", "busy"],
)
def test_a_page_that_could_not_load_can_try_again(page, fail):
    for address in ["/kanji?q=ちきん", "/read?example=news", "/explore?word=fact", "/practice", "/words"]:
        page.route("**/api/**", fail)
        page.goto(address)
        again = page.get_by_role("button", name="Try again")
        expect(again).to_be_visible()
        expect(page.get_by_role("heading", level=1)).to_have_count(1)
        page.wait_for_load_state("networkidle")
        page.unroute("**/api/**")
        again.click()
        expect(page.locator(VIEWS[address]).first).to_be_visible()
        expect(page.locator(".notice.error:visible")).to_have_count(0)


def test_only_a_caller_who_asks_gets_a_refusal_with_200(client):
    address, prefer = "/api/kanji/similar?q=zzzqq", {"Prefer": "errors-in-body"}
    plain, quiet = client.get(address), client.get(address, headers=prefer)
    assert (plain.status_code, quiet.status_code) == (404, 200)
    assert quiet.json == plain.json
    assert client.get("/api/kanji/similar?k=many", headers=prefer).status_code == 400
