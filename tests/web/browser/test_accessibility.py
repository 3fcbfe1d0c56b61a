from axe_playwright_python.sync_playwright import Axe

from tests.support.server import Server
from tests.web.browser.visiting import tour

LOOKS = (("light", 1200), ("dark", 320))
OPTIONS = {"resultTypes": ["violations"], "iframes": False, "preload": False}
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def test_every_page_passes_axe_in_light_and_dark_and_fits_a_small_phone(page, tmp_path):
    axe, problems = Axe(), []
    with Server(tmp_path) as server:
        for name in tour(page, server):
            page.wait_for_load_state()
            page.evaluate(axe.axe_script)
            for scheme, width in LOOKS:
                page.emulate_media(color_scheme=scheme)
                page.set_viewport_size({"width": width, "height": 800})
                if page.evaluate(OVERFLOW) > 0:
                    problems.append((name, width, "scrolls sideways"))
                problems += [
                    (name, scheme, found["id"], found["nodes"][0]["html"])
                    for found in page.evaluate("options => axe.run(options)", OPTIONS)["violations"]
                    if found["impact"] in ("serious", "critical")
                ]
            page.set_viewport_size({"width": 1200, "height": 800})
    assert not problems, "\n".join(map(str, problems))
