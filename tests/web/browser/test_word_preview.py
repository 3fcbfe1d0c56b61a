from playwright.sync_api import expect

from tests.support import deals
from tests.support.deals import ALICE
from tests.support.server import Server
from tests.support.spreadsheets import WORDS, as_csv, table
from tests.web.browser.visiting import press, sign_in


def test_one_upload_can_be_read_again_and_corrected_on_a_phone_without_scripts(browser, tmp_path):
    words = [word.replace("è", "e") for word in (*WORDS, "pčela")]
    rows = table("No.,Word,English", "{n}", "{other}", "{word}", words=words)
    file = {"name": "w.csv", "mimeType": "text/csv", "buffer": as_csv(rows, ";").encode("cp1250")}
    phone = {"java_script_enabled": False, "viewport": {"width": 360, "height": 740}}
    with Server(tmp_path) as server, browser.new_context(**phone) as context:
        server.load(deals.record(game="ours"))
        page = context.new_page()
        sign_in(page, server, ALICE)
        page.goto(server.url + page.locator("a[href^='/teams/']").first.get_attribute("href"))
        page.goto(f"{page.url}words/")
        page.get_by_label("Or choose a file").set_input_files(file)
        press(page, "Read the list")
        expect(page.get_by_text("We took the words from column B (“Word”).")).to_be_visible()
        expect(page.get_by_text("We guessed")).to_be_visible()

        page.get_by_label("B: Word").uncheck()
        page.get_by_label("C: English").check()
        page.get_by_label("Encoding").select_option("cp1250")
        page.get_by_label("Heading").select_option(label="Line 2: 1, hcnaro, ranch")
        press(page, "Read it again")
        expect(page.get_by_role("listitem").filter(has_text="PČELA")).to_be_visible()
        expect(page.get_by_text("We guessed")).to_have_count(0)

        page.get_by_text("Correct, drop or add words").click()
        lines = page.get_by_label("One word a line")
        lines.fill(lines.input_value().replace("CREME", "crème").replace("STOP\n", ""))
        press(page, "Save and use these words")
        page.get_by_text("Your present list has 27 words").click()
        expect(page.get_by_text("DOLL, RESIGN, YES, ICE CREAM, CRÈME, TIGER")).to_be_visible()


def test_save_takes_the_column_just_chosen_and_back_is_no_error(page, tmp_path):
    rows = table("No.,Word,English", "{n}", "{other}", "{word}", words=WORDS)
    file = {"name": "w.csv", "mimeType": "text/csv", "buffer": as_csv(rows, ";").encode()}
    with Server(tmp_path) as server:
        server.load(deals.record(game="ours"))
        sign_in(page, server, ALICE)
        page.goto(server.url + page.locator("a[href^='/teams/']").first.get_attribute("href"))
        page.goto(f"{page.url}words/")
        page.get_by_label("Or choose a file").set_input_files(file)
        press(page, "Read the list")
        page.get_by_text("Read it another way").click()
        page.get_by_label("B: Word").uncheck()
        page.get_by_label("C: English").check()
        press(page, "Save and use these words")
        page.get_by_text("Your present list has").click()
        expect(page.get_by_text("RANCH, DOLL")).to_be_visible()
        page.go_back()
        expect(page.get_by_role("link", name="Settings").first).to_be_visible()
