from playwright.sync_api import expect

# 土, in hundredths of the pad, last stroke first.
SOIL = [[(12, 85), (88, 84)], [(50, 12), (50, 84)], [(27, 45), (73, 44)]]
TREE = [[(12, 35), (88, 34)], [(50, 8), (50, 92)], [(48, 37), (12, 78)], [(52, 37), (88, 78)]]


def centre(page):
    return page.locator("#rings .centre")


def neighbour(page, kanji):
    return page.locator(f"#rings .node:not(.centre)[data-kanji='{kanji}']")


def search(page, text):
    page.get_by_role("searchbox").fill(text)
    page.keyboard.press("Enter")


def test_a_walk_from_a_look_alike_to_the_entry(page, ask):
    before = ask("働")["neighbours"][0]["score"]
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto("/kanji")
    search(page, "働")
    expect(page.locator("#rings [class*=ring-]")).to_have_count(15)
    neighbour(page, "動").click()
    expect(centre(page)).to_have_attribute("data-kanji", "動")
    with page.expect_response("**/api/kanji/searches"):
        centre(page).click()
    entry = page.get_by_role("article")
    for text in ("move", "ドウ", "Grade 3", "JLPT N4", "動物", "Made of", "Easily confused with"):
        expect(entry).to_contain_text(text)
    expect(entry.locator(".writing .ink")).to_have_count(11)
    entry.get_by_role("button", name="Copy").click()
    expect(entry).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "動"
    assert ask("働")["neighbours"][0]["score"] > before


def test_back_forward_and_links(page):
    page.goto("/kanji?q=働")
    neighbour(page, "動").dblclick()
    expect(page.get_by_role("article")).to_contain_text("move")
    page.reload()
    expect(page.get_by_role("article")).to_contain_text("move")
    page.go_back()
    expect(page.get_by_role("article")).to_be_hidden()
    page.go_back()
    expect(centre(page)).to_have_attribute("data-kanji", "働")
    page.go_forward()
    expect(page.locator("#trail li")).to_have_text(["働", "動move, motion"])


def test_differences_are_coloured_and_the_keyboard_walks(page):
    page.goto("/kanji?q=働")
    neighbour(page, "動").focus()
    expect(centre(page).locator(".marked")).to_have_count(2)
    page.keyboard.press("Enter")
    expect(neighbour(page, "働").locator(".marked")).to_have_count(2)
    expect(centre(page)).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("article")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.get_by_role("article")).to_be_hidden()


def pad_points(page, stroke):
    box = page.locator("#pad").bounding_box()
    return [(box["x"] + x * box["width"] / 100, box["y"] + y * box["height"] / 100) for x, y in stroke]


def test_drawing_with_a_mouse_and_undo(page):
    page.goto("/kanji")
    expect(page.locator("#pad")).to_be_visible()
    first = page.locator("#rings .ring-1").first
    for stroke, guess in zip(SOIL, ["一", None, "土"], strict=True):
        start, end = pad_points(page, stroke)
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=5)
        page.mouse.up()
        if guess:
            expect(first).to_have_attribute("data-kanji", guess)
    page.get_by_role("button", name="Undo").click()
    expect(centre(page).locator("path")).to_have_count(2)


def draw_with_a_finger(page, strokes):
    expect(page.locator("#pad")).to_be_visible()
    screen = page.context.new_cdp_session(page)
    for stroke in strokes:
        start, *rest = ([{"x": x, "y": y}] for x, y in pad_points(page, stroke))
        for kind, fingers in [("touchStart", start), *(("touchMove", at) for at in rest), ("touchEnd", [])]:
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})


def test_drawing_a_word_with_a_finger_on_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto("/kanji?draw=1")
    draw_with_a_finger(page, SOIL)
    guess = page.locator("#guesses a").first
    expect(guess).to_contain_text("土")
    expect(guess).to_be_in_viewport()
    guess.click()
    expect(centre(page)).to_have_attribute("data-kanji", "土")
    expect(page.locator("#trail").get_by_text("soil")).to_be_in_viewport()

    page.get_by_role("button", name="Add the next kanji").click()
    draw_with_a_finger(page, TREE)
    page.locator("#guesses a", has_text="木").click()
    expect(page.get_by_role("searchbox")).to_have_value("土木")
    expect(page.locator(".word-card").first).to_contain_text("engineering")
    expect(page.locator(".word-card").first).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_walk_mends_the_last_kanji_of_a_word(page):
    page.goto("/kanji?before=運&q=働")
    neighbour(page, "動").click()
    expect(page.get_by_role("searchbox")).to_have_value("運動")
    expect(page.locator(".word-card").first).to_have_attribute("data-word", "運動")


def test_picking_from_a_word_narrowing_and_asking_for_more(page):
    page.goto("/kanji?q=期待")
    page.locator("#choices").get_by_role("link", name="待").click()
    expect(centre(page)).to_have_attribute("data-kanji", "待")
    page.locator("#parts").get_by_role("button", name="言").click()
    expect(page.locator("#rings .ring-1").first).to_have_attribute("data-kanji", "詩")
    page.get_by_role("button", name="More results").click()
    expect(page.locator("#rings [class*=ring-]")).to_have_count(30)
    page.get_by_label("to", exact=True).fill("3")
    page.keyboard.press("Enter")
    expect(page.locator("#caption")).to_contain_text("No kanji fits")


def test_unusable_input_gets_an_explanation_and_the_pad(page):
    page.goto("/kanji?q=働")
    for text, advice in [
        ("𪚥", "Draw it"),
        ("<b>한글</b>", "<b>한글</b>"),
        ("働" * 400, "too long"),
        (" ", "Type a"),
    ]:
        search(page, text)
        expect(page.get_by_role("status")).to_contain_text(advice)
        expect(page.locator("#pad")).to_be_visible()
