import re

import pytest
from playwright.sync_api import expect


def paste(page, text):
    page.goto("/read")
    page.get_by_label("Paste a text").fill(text)
    page.get_by_role("button", name="Read", exact=True).click()


def open_file(page, text, name="Piano.txt"):
    page.goto("/read")
    page.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": text.encode()})


def mark(page, words):
    return page.locator("#text mark", has_text=words).first


def test_paste_click_and_reload(page):
    first, second = "👩‍👩‍👧 She gave it up.", "It is one point of view, <b>not</b> the <img src=x> truth."
    paste(page, f"{first}\n{second}")
    expect(page.locator("#text p")).to_have_text([first, second])
    expect(page.locator("#text p").first.locator("mark, .gap")).to_have_text(["gave", "it", "up"])
    expect(mark(page, "point of view")).to_be_visible()

    mark(page, "up").click()
    card = page.get_by_role("dialog", name="give up")
    expect(card.locator("li b").first).to_be_visible()
    expect(card.get_by_role("link")).to_have_attribute("href", "/explore?word=give+up")
    expect(page.locator("mark.chosen")).to_have_text(["gave", "up"])

    page.reload()
    expect(mark(page, "gave")).to_be_visible()
    page.get_by_role("link", name="Edit").click()
    expect(page.get_by_label("Paste a text")).to_have_value(f"{first}\n{second}")


@pytest.mark.parametrize(("text", "advice"), [("", "Paste some English"), ("Привет, как дела?", "English")])
def test_unusable_text_stays_in_the_box_with_advice(page, text, advice):
    paste(page, text)
    expect(page.locator("#start-notice.error")).to_contain_text(advice)
    expect(page.get_by_label("Paste a text")).to_have_value(text)


@pytest.mark.parametrize("name", ["A short story", "A news item", "An email"])
def test_the_home_pages_examples_are_rich_in_chunks(page, name):
    page.goto("/")
    page.get_by_role("link", name=name).click()
    expect(page.locator("#list button").nth(12)).to_be_attached()


def test_the_keyboard_walks_the_chunks(page):
    paste(page, "She gave it up. It is one point of view.")
    expect(mark(page, "gave")).to_be_visible()
    for key, title in [("j", "give up"), ("j", "point of view"), ("k", "give up")]:
        page.keyboard.press(key)
        expect(page.locator("#card-title")).to_contain_text(title)
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(mark(page, "gave")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_be_visible()


def test_selecting_words_opens_no_card(page):
    paste(page, "She gave it up.")
    mark(page, "gave").dblclick()
    assert page.evaluate("getSelection().toString()") == "gave"
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_collocations_can_be_switched_off_for_good(page):
    page.goto("/read?example=story")
    collocations = page.locator("#text .collocation")
    expect(collocations.first).to_be_attached()
    page.get_by_role("switch").uncheck()
    expect(collocations).to_have_count(0)
    page.reload()
    expect(mark(page, "gave")).to_be_visible()
    expect(collocations).to_have_count(0)


def test_on_a_phone_the_list_jumps_to_a_chunk_above_its_card(page, book):
    page.set_viewport_size({"width": 360, "height": 700})
    paste(page, f"{book[:3000]}.\n\nWe look forward to it.")
    page.get_by_role("button", name="Chunks").click()
    page.get_by_role("button", name="look forward to").click()
    expect(page.locator("#card li").first).to_be_visible()
    chosen, card = page.locator("mark.chosen").bounding_box(), page.get_by_role("dialog").bounding_box()
    assert 0 < chosen["y"] < card["y"] - chosen["height"]
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_book_opens_where_it_was_left_and_can_be_removed(page, book):
    open_file(page, book)
    expect(page.get_by_role("heading", name="Piano")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#page")).to_have_value("2")
    place = page.locator("#text p").nth(20)
    with page.expect_response(lambda answer: '"paragraph":20' in (answer.request.post_data or "")):
        place.evaluate("paragraph => paragraph.scrollIntoView()")
    words = place.text_content()

    page.goto("/read")
    page.get_by_role("link", name=re.compile("Piano.*Page 2 of")).click()
    expect(page.locator("#text p", has_text=words)).to_be_in_viewport()

    page.go_back()
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Remove Piano").click()
    expect(page.locator("#shelf a")).to_have_count(0)


def test_a_file_that_cannot_be_read_says_why(page):
    open_file(page, "Not a PDF.", "a.pdf")
    expect(page.locator("#start-notice.error")).to_contain_text("damaged")


def test_an_article_by_its_address(page, public_site):
    public_site.answers = {
        "/": (200, {"Content-Type": "text/html"}, b"<title>News</title><p>She gave it up.")
    }
    page.goto("/read")
    page.get_by_label("Web address").fill(public_site.url)
    page.get_by_role("button", name="Open", exact=True).click()
    expect(page.get_by_role("heading", name="News")).to_be_visible()
    expect(mark(page, "gave")).to_be_visible()
