import io
import re
import time

from playwright.sync_api import expect

from lexserver.corpus.catalogue import open_corpus


def chunk(page, wording):
    return page.locator("#chunk-view").get_by_text(wording, exact=True)


def test_from_the_home_page_to_a_chunk_and_its_lines(page):
    page.goto("/")
    page.get_by_role("link", name="fact", exact=True).click()
    chunk(page, "as a matter of fact").click()
    expect(page.locator("#detail h2")).to_have_text("as a matter of fact")
    expect(page.locator("#lines b").first).to_have_text(re.compile("as a matter of fact", re.IGNORECASE))
    page.locator("#lines summary").first.click()
    expect(page.locator("#lines details[open] div")).to_contain_text("source: ")

    page.get_by_role("button", name="Tree").click()
    page.reload()
    expect(page.locator(".tree li li", has=page.get_by_text("matter of fact", exact=True))).to_contain_text(
        "as a matter"
    )
    for view, part in (("Patterns", ".groups h3"), ("Graph", ".graph circle")):
        page.get_by_role("button", name=view).click()
        expect(page.locator(part).first).to_be_visible()
    page.go_back()
    expect(page.locator(".groups")).to_contain_text("prepositional phrase")


def test_thresholds_sorting_and_queries(page):
    open_corpus("starter").miner.measured("in fact")  # compiling it can outlast the wait for a page
    page.goto("/explore?word=duty&corpus=starter")
    page.get_by_role("button", name="Freq.").click()
    expect(page.locator("[aria-sort]")).to_have_text("Freq.")
    before = page.locator("#chunk-count").inner_text()
    page.get_by_text("Thresholds and method").click()
    page.locator("#min-frequency").press("End")
    expect(page.locator("#chunk-view")).to_contain_text("No chunk")
    page.get_by_role("button", name="Reset").click()
    expect(page.locator("#chunk-count")).to_have_text(before, use_inner_text=True)
    page.get_by_label("Grow without guards").check()
    expect(page.locator("#chunk-view")).to_contain_text("…")

    page.get_by_label("Concordance query").fill('[lemma="keep"] [] "peace"')
    page.get_by_label("Concordance query").press("Enter")
    expect(page.locator("#lines b").first).to_contain_text("peace")
    page.get_by_label("Filter by metadata").select_option("speaker=Ronald Reagan")
    expect(page.locator("#lines .source").last).to_contain_text("Reagan")


def test_the_reader_obeys_a_rejection(page, client):
    def lit():
        chunks = client.post("/api/highlight", json={"text": "It is, in fact, quite true."}).json["chunks"]
        return "in fact" in [each["chunk"] for each in chunks]

    assert lit()
    page.goto("/explore?word=fact&chunk=in+fact")
    page.get_by_role("button", name="Reject").click()
    expect(page.locator("#chunk-view .rejected")).to_have_text("in fact")
    assert not lit()


def test_uploading_a_corpus_on_a_phone(page):
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto("/explore?word=tea")
    page.get_by_role("button", name="Your corpora").click()
    text = b"I like green tea <img src=x> a lot. They sell green tea. Green tea is hot, and so on.\n"
    files = [("notes.txt", text), ("<b>bad.pdf", b"%PDF-1.4 broken")]
    page.get_by_label("Files").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": content} for name, content in files]
    )
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.locator("#upload-notice")).to_contain_text("Added “notes”")
    expect(page.locator("#unreadable")).to_contain_text(re.compile("^_b_bad.pdf: "))
    page.get_by_role("button", name="Close").click()
    expect(chunk(page, "green tea")).to_be_visible()
    expect(page.locator("#lines")).to_contain_text("<img src=x>")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375

    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Your corpora").click()
    page.get_by_role("button", name="Remove notes").click()
    expect(page.locator("#corpus option")).to_have_count(2)


def test_uploaded_names_cannot_leave_their_folder_and_twins_are_both_kept(client):
    files = [(io.BytesIO(b"Some green tea."), name) for name in ("../../up.txt", "/up.txt", "a/up.txt")]
    job = client.post("/api/corpora", data={"name": "twins", "files": files}).json
    while job["state"] == "running":
        time.sleep(0.05)
        job = client.get(f"/api/uploads/{job['id']}").json
    assert job["corpus"]["documents"] == 3


def test_a_visitor_from_elsewhere_neither_sees_nor_changes_a_users_corpora(client, add_corpus):
    add_corpus("private", {"a.txt": "My own words."})
    client.environ_base["REMOTE_ADDR"] = "192.0.2.1"
    assert [each["name"] for each in client.get("/api/corpora").json["corpora"]] == ["reference", "starter"]
    refused = [
        client.get("/api/concordance?q=own&corpus=private"),
        client.delete("/api/corpora/private"),
        client.post("/api/corpora"),
        client.post("/api/decisions", json={"chunk": "in fact", "verdict": "rejected"}),
    ]
    assert {answer.status_code for answer in refused} == {403}
