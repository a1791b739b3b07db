from playwright.sync_api import expect


def choose(page, field, text):
    page.set_input_files(field, {"name": "mine.txt", "mimeType": "text/plain", "buffer": text.encode()})


def test_import_name_and_delete(page):
    page.goto("/words")
    expect(page.locator("#size")).to_have_text("Not measured yet")
    choose(page, "#words-file", "cat\ndog\n猫")
    expect(page.locator("#words-notice")).to_contain_text("2 known. 1 skipped, such as “猫”")
    expect(page.locator("#size")).to_contain_text("About")
    choose(page, "#dictionary-file", "cat\tKatze")
    expect(page.get_by_role("radio", name="mine")).to_be_checked()

    page.get_by_label("Name", exact=True).fill("<b>Mika")
    page.get_by_label("Password", exact=True).fill("correct horse")
    page.get_by_role("button", name="Sign in").click()
    expect(page.locator("#account-notice.error")).to_contain_text("wrong")
    page.get_by_role("button", name="Keep my words").click()
    expect(page.locator("#name")).to_have_text("<b>Mika")

    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete everything").click()
    expect(page.locator("#size")).to_have_text("Not measured yet")
    expect(page.get_by_role("radio")).to_have_count(2)


def test_a_removed_item_can_be_brought_back(page, client):
    client.post("/api/saved", json={"item": "cat", "sentence": "A cat sat.", "spans": [[2, 5]]})
    page.goto("/words")
    page.get_by_role("button", name="Remove cat").click()
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#saved .sentence b")).to_have_text("cat")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export to Anki").click()
    assert download.value.suggested_filename == "my-words.apkg"


def test_a_learner_of_japanese_is_shown_japanese(page, client):
    client.post("/api/clicks", json={"language": "ja", "item": "憂鬱", "knows": False})
    client.post("/api/saved", json={"language": "ja", "item": "働く", "gloss": "to work"})
    page.goto("/words")
    expect(page.locator("#learning a[lang=ja]")).to_have_text("憂鬱")
    expect(page.locator("#saved .reading[lang=ja]")).to_have_text("はたらく")
    page.get_by_role("button", name="English", exact=True).click()
    expect(page.locator("#size")).to_have_text("Not measured yet")
    page.get_by_role("link", name="Review 1 due").click()
    expect(page.locator("#flashcard .item")).to_have_text("働く")
