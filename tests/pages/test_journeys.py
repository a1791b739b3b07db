"""Journeys that cross from page to page."""

from playwright.sync_api import expect


def test_a_kanji_on_a_menu_leads_to_its_dish_and_to_review(page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/kanji?q=丼&entry=1")
    page.get_by_role("link", name="More words with 丼").click()
    dish = page.locator('[data-word="牛丼"]')
    dish.get_by_role("button", name="Save").click()
    dish.get_by_role("link", name="Saved").click()
    page.get_by_role("link", name="Review 1 due").click()
    page.get_by_role("button", name="Show the answer").click()
    assert page.locator("#flashcard").inner_text().count("ぎゅうどん") == 1
    page.locator("#flashcard").get_by_role("link", name="牛丼").click()
    expect(dish).to_be_visible()


def test_one_tap_puts_furigana_on_every_kanji_for_good(page):
    page.goto("/read?example=japanese")
    bare = page.locator("#text ruby:not(:has(rt))")
    expect(bare.first).to_be_visible()
    page.get_by_label("All kanji").check()
    expect(bare).to_have_count(0)
    page.reload()
    expect(page.locator("#text rt").first).to_be_visible()
    expect(bare).to_have_count(0)


def test_the_level_check_is_in_the_chosen_language_and_can_be_taken_again(page):
    page.goto("/words?language=ja")
    page.get_by_role("button", name="Check my level").click()
    for number in range(1, 21):
        expect(page.locator("#placement-count")).to_have_text(f"· {number} of 20")
        assert not page.locator("#placement-word").inner_text().isascii()
        page.keyboard.press("yn"[number % 2])
    page.get_by_role("button", name="Done").click()
    expect(page.locator("#range")).to_contain_text("20 answers")
    page.get_by_role("button", name="Check my level").click()
    expect(page.locator("#placement-count")).to_have_text("· 1 of 20")
