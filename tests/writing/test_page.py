from playwright.sync_api import expect

from tests.writing.texts import ADVANCED, BEGINNER, MIDDLE, ON_FAMILY


def test_hints_and_corrections_can_be_undone(page):
    page.goto("/write")
    text = page.locator("#text")
    text.fill("𠮷田さんの専問の本を読んで")
    page.get_by_role("button", name="〜てください").click()
    expect(text).to_have_value("𠮷田さんの専問の本を読んでください")
    expect(page.locator("#marks .use")).to_have_text("でください")
    page.get_by_role("button", name="Use 専門").click()
    expect(text).to_have_value("𠮷田さんの専門の本を読んでください")
    page.keyboard.press("Control+z")
    expect(text).to_have_value("𠮷田さんの専問の本を読んでください")


def test_nothing_happens_during_composition(page):
    page.goto("/write")
    page.locator("#text").focus()
    asked = []
    page.on("request", lambda request: request.url.endswith("/api/writing") and asked.append(request))
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "たべたい", "selectionStart": 4, "selectionEnd": 4})
    page.wait_for_timeout(700)
    assert not asked
    keyboard.send("Input.insertText", {"text": "食べたい"})
    expect(page.locator("#marks .use")).to_have_text("たい")
    expect(page.locator("#text")).to_have_value("食べたい")


def test_a_draft_survives_and_saved_work_shows_progress(page):
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/write")
    for text in (BEGINNER, MIDDLE):
        page.locator("#text").fill(text)
        page.reload()
        expect(page.locator("#score")).to_be_visible()
        page.get_by_role("button", name="Save").click()
        expect(page.locator("#status")).to_contain_text("· saved")
        page.get_by_role("button", name="New").click()
    page.get_by_role("link", name="My compositions").click()
    expect(page.locator("#progress circle")).to_have_count(2)
    page.get_by_role("button", name="Delete 日本に").click()
    expect(page.locator("#compositions tbody tr")).to_have_count(1)
    page.get_by_role("button", name="Open 私の家族").click()
    expect(page.locator("#text")).to_have_value(BEGINNER)


def test_a_teacher_grades_a_spreadsheet(page, tmp_path):
    rows = [f"<b>{at}</b>,{text}" for at, text in enumerate([*ON_FAMILY, ADVANCED, "短い。"])]
    (tmp_path / "class.csv").write_text("\n".join(["名前,作文", *rows]), encoding="cp932")
    page.goto("/write#class")
    page.locator("#class-files").set_input_files(tmp_path / "class.csv")
    expect(page.locator("#report circle")).to_have_count(6)
    expect(page.get_by_role("row").filter(has_text="off topic")).to_contain_text("<b>5</b>")
    with page.expect_download() as download:
        page.get_by_role("button", name="Export CSV").click()
    assert "too short" in download.value.path().read_text(encoding="utf-8-sig")
    page.get_by_role("button", name="<b>5</b>").click()
    expect(page.get_by_label("The composition")).to_have_value(ADVANCED)
    expect(page.locator("#essay-marks .N1").first).to_be_attached()
    expect(page.locator("#text")).to_have_value("")
