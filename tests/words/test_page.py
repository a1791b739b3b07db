from playwright.sync_api import expect


def card(page, word):
    return page.locator(f".word-card[data-word='{word}']").first


def test_a_word_is_found_explained_and_saved(page, client):
    page.goto("/kanji")
    page.get_by_role("searchbox").fill("tabemashita")
    page.keyboard.press("Enter")
    for text in ("polite past of 食べる", "to eat", "common", "N5"):
        expect(card(page, "食べる")).to_contain_text(text)
    expect(card(page, "食べる").locator("ruby")).to_have_text("食た")
    expect(page.locator("#rings .centre")).to_have_attribute("data-kanji", "食")
    card(page, "食べる").get_by_role("button", name="Save").click()
    expect(card(page, "食べる")).to_contain_text("Saved")
    (saved,) = client.get("/api/saved").json["items"]
    assert (saved["language"], saved["item"], saved["gloss"]) == ("ja", "食べる", "to eat")
    assert saved["reading"] == "たべる"


def test_a_kanji_in_a_word_leads_to_its_look_alikes(page):
    page.goto("/kanji?q=hospital")
    card(page, "病院").locator("h3").get_by_role("link", name="院").click()
    expect(page.locator("#rings .centre")).to_have_attribute("data-kanji", "院")
    expect(card(page, "病院")).to_be_hidden()
    page.go_back()
    expect(card(page, "病院")).to_be_visible()


def test_more_words_and_more_senses(page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto("/kanji?q=かける")
    expect(page.locator(".word-card")).to_have_count(4)
    senses = card(page, "かける").get_by_role("listitem")
    expect(senses).to_have_count(3)
    card(page, "かける").get_by_role("button", name="more senses").click()
    expect(senses.nth(20)).to_be_visible()
    page.get_by_role("button", name="More words").click()
    expect(page.locator(".word-card").nth(4)).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_word_with_no_kanji_is_no_error(page):
    page.goto("/kanji?q=テレビ")
    expect(card(page, "テレビ")).to_contain_text("television")
    expect(page.locator("#notice")).to_be_hidden()
    expect(page.locator("#drawing")).to_be_hidden()
