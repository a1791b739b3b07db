import json
from concurrent.futures import ThreadPoolExecutor

from click.testing import CliRunner
from playwright.sync_api import expect

from lexserver.cli.highlight import highlight as command
from lexserver.reader.paging import split_pages
from lexserver.text.japanese.runs import single

TEXT = "私は憂鬱な気がしたにもかかわらず、明日《あす》まで待った。"


def word(client, lemma):
    words = client.post("/api/highlight", json={"text": TEXT}).json["words"]
    return next(word for word in words if word["lemma"] == lemma)


def test_help_goes_where_it_is_needed(client):
    hard = word(client, "憂鬱")
    assert (hard["needs_furigana"], hard["furigana"]) == (True, [[2, 3, "ゆう"], [3, 4, "うつ"]])
    assert "depression" in hard["gloss"]
    assert not word(client, "私")["needs_furigana"]
    client.post("/api/clicks", json={"language": "ja", "item": "憂鬱", "knows": True})
    assert not word(client, "憂鬱")["needs_furigana"]


def test_grammar_is_in_the_answer(client):
    uses = client.post("/api/highlight", json={"text": TEXT}).json["grammar"]
    assert ("にもかかわらず", "N2") in [(TEXT[slice(*use["spans"][0])], use["level"]) for use in uses]


def test_an_entry_that_does_not_exist(client):
    assert client.get("/api/reading/entry?id=1").json["error"]["code"] == "no-such-entry"


def test_concurrent_requests_agree_with_serial_ones(client):
    nouns = ["猫", "図書館", "三本の傘", "一石二鳥", "お母さん", "ｶﾞﾗｽ", "旅行会社", "明日の予定"]
    texts = [f"{one}と{other}を手に入れたような気がする。" * 20 for one in nouns for other in nouns[:4]]

    def answer(text):
        return client.application.test_client().post("/api/highlight", json={"text": text}).json

    single.cache_clear()
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(answer, texts))
    single.cache_clear()
    assert together == list(map(answer, texts))
    assert all(len(each["chunks"]) >= 40 for each in together)


def test_pages_end_with_a_sentence_and_its_bracket():
    text = "「もう帰ります！」彼は「本当ですか。」" * 300
    pages = split_pages(text, 1000)
    assert "".join(pages) == text
    assert all(page.endswith("」") and len(page) < 500 for page in pages)


def test_the_commands_forms(client):
    def run(*options):
        return CliRunner().invoke(command, options, input=TEXT.encode("cp932")).stdout

    assert "憂鬱《ゆううつ》な ‹" in run("--glosses")
    assert "憂鬱な[気がした]" in run()
    assert "N2" in run("--table")
    assert "<ruby>明日<rt>あす</rt></ruby>" in run("--html")
    assert TEXT[slice(*json.loads(run("--json"))["words"][-1]["span"])] == "待った"


def test_the_page(page):
    page.goto("/read")
    page.get_by_label("Paste a text").fill(TEXT)
    page.get_by_role("button", name="Read", exact=True).click()
    expect(page.locator("#text rt")).to_have_text(["ゆう", "うつ", "あす"])

    page.locator("#text .more").first.click()
    card = page.get_by_role("dialog", name="憂鬱")
    expect(card.get_by_role("link", name="憂").first).to_have_attribute("href", "/kanji?q=%E6%86%82")
    card.get_by_role("button", name="Save").click()
    expect(card.get_by_role("link", name="Saved")).to_be_visible()
    [saved] = page.evaluate("fetch('/api/saved').then((answer) => answer.json())")["items"]
    assert (saved["language"], saved["reading"], saved["spans"]) == ("ja", "ゆううつ", [[2, 5]])
    assert saved["sentence"] == TEXT.replace("《あす》", "")
    card.get_by_role("button", name="I know this").click()
    expect(page.locator("#text rt")).to_have_text(["あす"])
    page.keyboard.press("Escape")

    page.locator("#text .term", has_text="私").click()
    expect(page.locator("#text rt")).to_have_text(["わたし", "あす"])
    page.locator("#text [data-level=N2]").click()
    expect(page.locator("#card")).to_contain_text("N2 grammar")
    page.get_by_role("switch", name="Grammar").click()
    expect(page.locator("#text .level")).to_have_count(0)

    page.reload()
    expect(page.locator("#text rt")).to_have_text(["わたし", "あす"])
    page.get_by_role("button", name="Check my level").click()
    expect(page.locator("#placement-word:lang(ja)")).not_to_be_empty()


def test_a_click_in_mixed_text_teaches_that_words_language(page):
    page.goto("/read")
    page.get_by_label("Paste a text").fill(
        "In the end she gave it up, and wrote 田中さんの猫 in her old diary."
    )
    page.get_by_role("button", name="Read", exact=True).click()
    for written, language in (("猫", "ja"), ("old", "en")):
        with page.expect_request("**/api/clicks") as click:
            page.locator("#text .term", has_text=written).click()
        assert click.value.post_data_json == {"language": language, "item": written, "knows": False}

    page.get_by_label("All kanji").check()
    page.locator("#text ruby", has_text="田").click()
    expect(page.locator("#card").get_by_role("link", name="田")).to_be_visible()
