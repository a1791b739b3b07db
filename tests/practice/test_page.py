from playwright.sync_api import expect


def test_a_test_by_keyboard_with_a_reload_halfway(page, key):
    page.goto("/practice")
    page.get_by_role("button", name="Start").click()
    expect(page.locator("#test-title")).to_have_text("N5 · Question 1 of 10")
    questions = key(page.url.partition("test=")[2])
    for number, question in enumerate(questions):
        if number == 4:
            page.reload()
            expect(page.locator("#test-title")).to_contain_text("Question 5")
            page.keyboard.press("ArrowLeft")
            expect(page.locator("#options [aria-pressed=true] span")).to_have_text(
                questions[3].options[questions[3].answer]
            )
            page.keyboard.press("ArrowRight")
        page.keyboard.press(str((question.answer + (number < 2)) % 6 + 1))
    page.keyboard.press("Enter")
    expect(page.locator("#score")).to_have_text("8 of 10 at N5")
    expect(page.locator("#mistakes > li:has(.reason)")).to_have_count(2)

    page.get_by_role("link", name="Review mistakes").click()
    for left in (2, 1):
        expect(page.locator("#review-title")).to_contain_text(f"{left} to go")
        page.keyboard.press("Space")
        expect(page.locator("#flashcard")).to_contain_text("You ")
        page.keyboard.press("3")
    expect(page.locator("#flashcard")).to_contain_text("The next card comes back in 10 minutes.")


def test_a_choice_made_offline_survives_a_reload(page, client, start):
    test = start()["id"]
    page.goto(f"/practice?test={test}")
    page.route("**/choices/*", lambda route: route.abort())
    page.locator("#options button").nth(2).click()
    expect(page.locator("#notice.error")).to_contain_text("not answering")
    page.unroute("**/choices/*")
    with page.expect_response("**/choices/0"):
        page.reload()
    assert client.get(f"/api/tests/{test}").json["choices"][0] == 2


def test_the_dashboard_plots_progress_and_confusions(page, sit):
    sit(20, length=20)
    sit(5, length=20)
    page.goto("/practice")
    expect(page.locator("#scores-total")).to_have_text("75% last time, 38% on average")
    expect(page.locator("#word-chart polyline")).to_have_count(2)
    expect(page.locator("#confusions .reason").first).to_be_visible()


def test_an_unknown_test_leads_back_to_the_start(page):
    page.goto("/practice?test=nothing")
    expect(page.get_by_role("button", name="Start")).to_be_visible()
    expect(page.locator("#notice.error")).to_contain_text("no test at this address")


def test_a_card_is_text_and_can_be_removed(page, client):
    client.post("/api/saved", json={"item": "<b>cat", "gloss": "<img src=x>"})
    page.goto("/practice?review")
    page.get_by_role("button", name="Show the answer").click()
    expect(page.locator("#flashcard")).to_contain_text("<b>cat<img src=x>")
    page.get_by_role("button", name="Remove from review").click()
    expect(page.locator("#flashcard")).to_contain_text("No cards yet")
