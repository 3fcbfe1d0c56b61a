"""The mission map, measured on phones and a desktop, and moved by finger, mouse and key."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from missions.atlas.geometry import Box
from missions.catalogue import CITIES
from missions.progress import open_cities
from tests.support import deals
from tests.support.server import Server
from tests.web.browser.visiting import press, sign_in

PLAYER = "ada@example.org"
WINS = {
    "new": [],
    "midway": ["Prague", "Cairo", "Moscow", "Berlin", "Baghdad"],
    "finished": list(CITIES),
    "afresh": ["Prague"],
}
WIDTHS = (320, 360, 390, 768, 1280)

# What is drawn in the frame, in the window's pixels.
MEASURE = """() => {
  const box = (element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return [left, top, right, bottom];
  };
  const drawn = (root, selector) =>
    [...root.querySelectorAll(selector)].filter((e) => e.getBoundingClientRect().width);
  const frame = document.querySelector(".atlas-frame");
  frame.scrollIntoView({ block: "center" });
  const steps = [-21, -10, 0, 10, 21];
  const city = (link) => {
    const [left, top, right, bottom] = box(link.querySelector(".map-target"));
    const hit = (x, y) => document.elementFromPoint((left + right) / 2 + x, (top + bottom) / 2 + y);
    const oursOrAPin = (element) => link.contains(element) || element?.matches(".map-marker");
    return {
      name: link.getAttribute("aria-label").split(/ \\d/)[0],
      pin: box(link.querySelector(".map-marker")),
      lines: drawn(link, "text").map(box),
      takesEveryTap: steps.every((x) => steps.every((y) => oursOrAPin(hit(x, y)))),
    };
  };
  const size = (text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
  return {
    frame: box(frame),
    pins: drawn(frame, ".map-marker").map(box),
    named: drawn(frame, ".map-title").map((title) => city(title.closest("a"))),
    smallest: Math.min(...drawn(frame, "text").map(size)),
  };
}"""


def records(team):
    sides = {"a": (PLAYER,), "b": (f"{team}@example.org",)}
    for name in WINS[team]:
        bank = {"turns": CITIES[name].turns, "mistakes": CITIES[name].mistakes}
        yield deals.record(deals.WON, mission=name, **bank, **sides)
    running = {"new": "Prague", "midway": "London"}
    if team in running:
        yield deals.record(mission=running[team], **sides)


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    """A signed-in player's cookies, and the address of each of their teams."""
    with Server(tmp_path_factory.mktemp("map")) as server, browser.new_context() as context:
        server.load(*(record for team in WINS for record in records(team)))
        page = context.new_page()
        sign_in(page, server, PLAYER)
        links = page.locator("a[href^='/teams/']")
        paths = {team: links.filter(has_text=team).first.get_attribute("href") for team in WINS}
        yield context.storage_state(), {team: server.url + path for team, path in paths.items()}


@pytest.fixture
def open_map(browser, site):
    """A script error, or anything that the content security policy blocks, fails the test."""
    cookies, urls = site
    pages, problems = [], []

    def opened(team, width=360, **options):
        options = {"has_touch": width < 800, "reduced_motion": "reduce", **options}
        window = {"width": width, "height": 740}
        pages.append(page := browser.new_page(storage_state=cookies, viewport=window, **options))
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", lambda line: "Content Sec" in line.text and problems.append(line.text))
        page.goto(urls[team])
        return page

    yield opened
    for page in pages:
        page.close()
    assert problems == []


def measure(page):
    expect(page.locator(".atlas-frame[aria-busy]")).to_have_count(0)
    return page.evaluate(MEASURE)


def middle(box):
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def pin(page, name):
    return middle(
        page.locator(f"[data-city={name}] .map-marker").evaluate(
            "e => ['left', 'top', 'right', 'bottom'].map(side => e.getBoundingClientRect()[side])"
        )
    )


def spread(page):
    """How far apart two cities are drawn, which grows with the zoom."""
    measure(page)
    return pin(page, "sydney")[0] - pin(page, "bogota")[0]


def assert_legible(seen):
    assert seen["smallest"] >= 12
    for one, other in combinations(seen["named"], 2):
        touching = [Box(*a).overlaps(Box(*b)) for a in one["lines"] for b in other["lines"]]
        assert not any(touching), (one["name"], other["name"])
    for city in seen["named"]:
        covered = [Box(*a).overlaps(Box(*b).grown(-1)) for a in city["lines"] for b in seen["pins"]]
        assert not any(covered), city["name"]


def pins_in_frame(seen):
    return sum(Box(*seen["frame"]).encloses(Box(*box)) for box in seen["pins"])


def swipe(page, *fingers):
    """Each finger is (x, y, right, down). Chromium makes gestures of the touches."""
    screen = page.context.new_cdp_session(page)
    for step in range(7):
        points = [
            {"id": number, "x": x + right * step / 6, "y": y + down * step / 6}
            for number, (x, y, right, down) in enumerate(fingers)
        ]
        kind = "touchMove" if step else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.parametrize("script", [True, False], ids=["script", "no script"])
@pytest.mark.parametrize("team", ["new", "midway", "finished"])
def test_the_first_frame_can_be_read_and_tapped_at_every_width(open_map, team, script):
    page = open_map(team, java_script_enabled=script)
    reached = open_cities(WINS[team])
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 740})
        page.screenshot(clip={"x": 0, "y": 0, "width": 1, "height": 1})  # waits for a repaint
        seen = measure(page)
        assert_legible(seen)
        frame = Box(*seen["frame"])
        shown = {city["name"]: city for city in seen["named"] if frame.encloses(Box(*city["pin"]))}
        assert pins_in_frame(seen) >= len(reached)
        assert shown.keys() >= (reached if width > 1000 else reached - set(WINS[team]))
        assert len(shown) >= min(len(reached), 9)
        for name in shown.keys() & reached:
            assert shown[name]["takesEveryTap"], (width, name)
            assert all(frame.grown(1).encloses(Box(*line)) for line in shown[name]["lines"])
        assert team != "new" or "Sydney" not in shown
    legend = page.get_by_role("list", name="Legend").get_by_role("listitem")
    expect(legend).to_have_text(["Won", "In play", "Open", "Locked"])
    expect(page.get_by_role("button", name="Zoom in")).to_have_count(int(script))


@pytest.mark.parametrize("script", [True, False], ids=["script", "no script"])
def test_a_tap_on_a_pin_opens_its_mission(open_map, script):
    page = open_map("midway", java_script_enabled=script)
    (paris,) = (city for city in measure(page)["named"] if city["name"] == "Paris")
    page.touchscreen.tap(*middle(paris["pin"]))
    page.wait_for_url("**/play/paris/")


def test_a_tap_on_a_pin_with_no_name_zooms_in_to_name_it(open_map):
    page = open_map("finished", 320)
    named = {city["name"] for city in measure(page)["named"]}
    for slug in (city.slug for city in CITIES.values() if city.name not in named):
        page.locator(".atlas-frame").press("0")
        page.touchscreen.tap(*pin(page, slug))
        expect(page.locator(f"[data-city={slug}] .map-title")).to_be_visible()
    page.mouse.click(*pin(page, slug))
    page.wait_for_url(f"**/play/{slug}/")


def test_a_double_tap_on_a_pin_with_no_name_opens_no_mission(open_map):
    page = open_map("finished", 320)
    named = {city["name"] for city in measure(page)["named"]}
    slug = next(city.slug for city in CITIES.values() if city.name not in named)
    page.evaluate("clicks = []; addEventListener('click', e => clicks.push(e.defaultPrevented))")
    page.mouse.dblclick(*pin(page, slug))
    assert page.evaluate("clicks") == [True, True]


def test_the_buttons_lead_through_legible_zooms_to_the_world_and_back(open_map):
    page = open_map("midway", reduced_motion="no-preference")
    first = measure(page)
    press(page, "World")
    assert pins_in_frame(measure(page)) == len(CITIES) > pins_in_frame(first)
    expect(page.get_by_role("button", name="Zoom out")).to_be_disabled()
    while page.get_by_role("button", name="Zoom in").is_enabled():
        before = spread(page)
        press(page, "Zoom in")
        assert spread(page) > before
        assert_legible(measure(page))
    assert len(measure(page)["named"]) == len(CITIES)
    press(page, "Our cities")
    assert measure(page) == first


@pytest.mark.parametrize(("motion", "busy"), [("reduce", None), ("no-preference", "true")])
def test_the_map_glides_unless_motion_is_reduced(open_map, motion, busy):
    zoom = "b => (b.click(), document.querySelector('.atlas-frame').ariaBusy)"
    page = open_map("new", reduced_motion=motion)
    assert page.get_by_role("button", name="Zoom out").evaluate(zoom) == busy


def test_a_finger_drags_the_map_sideways_and_scrolls_the_page_past_it(open_map):
    page = open_map("new")
    measure(page)
    (x, y), url, scrolled = pin(page, "prague"), page.url, page.evaluate("scrollY")
    swipe(page, (x, y, 90, 30))
    assert pin(page, "prague") == pytest.approx((x + 90, y + 30), abs=1)
    assert (page.url, page.evaluate("scrollY")) == (url, scrolled)
    view = page.locator(".map-live").get_attribute("transform")
    swipe(page, (x, y + 100, 5, -120))
    page.wait_for_function("before => scrollY > before + 50", arg=scrolled)
    assert page.locator(".map-live").get_attribute("transform") == view


def test_two_fingers_pan_up_and_down_and_pinch(open_map):
    page = open_map("new")
    before, scrolled, (x, y) = spread(page), page.evaluate("scrollY"), pin(page, "prague")
    swipe(page, (120, y, 0, 80), (220, y, 0, 80))
    assert spread(page) == pytest.approx(before)
    assert pin(page, "prague") == pytest.approx((x, y + 80), abs=3)
    swipe(page, (60, y, 90, 0), (300, y, -90, 0))
    assert page.evaluate("[scrollY, visualViewport.scale]") == [scrolled, 1]
    assert (wide := spread(page)) < before / 2
    assert_legible(measure(page))
    swipe(page, (150, y, -40, 0), (210, y, 40, 0))
    assert spread(page) > wide * 1.5


def test_a_mouse_drag_that_starts_and_ends_on_a_pin_is_no_click(open_map):
    page = open_map("new", 1280)
    measure(page)
    x, y = pin(page, "prague")
    page.evaluate("addEventListener('click', e => window.followed = !e.defaultPrevented)")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 60, y + 40, steps=4)
    page.mouse.up()
    assert page.evaluate("window.followed") is False
    assert pin(page, "prague") == pytest.approx((x + 60, y + 40), abs=1)
    page.mouse.click(x + 60, y + 40)
    page.wait_for_url("**/play/prague/")


def test_the_wheel_scrolls_the_page_and_with_ctrl_zooms_about_the_pointer(open_map):
    page = open_map("new", 1280)
    before, scrolled, at = spread(page), page.evaluate("scrollY"), pin(page, "moscow")
    page.mouse.move(*at)
    page.keyboard.down("Control")
    page.mouse.wheel(0, -100)
    page.keyboard.up("Control")
    expect(page.get_by_role("button", name="Zoom in")).to_be_disabled()
    assert spread(page) > before
    assert pin(page, "moscow") == pytest.approx(at, abs=3)
    page.mouse.wheel(0, 100)
    page.wait_for_function("before => scrollY > before", arg=scrolled)


def test_keys_pan_and_zoom_and_tab_brings_each_city_into_the_frame(open_map):
    page = open_map("midway")
    first, before = measure(page), spread(page)
    page.get_by_role("group", name="Map", exact=True).focus()
    page.keyboard.press("+")
    assert spread(page) > before
    x, y = pin(page, "prague")
    page.keyboard.press("ArrowRight")
    assert pin(page, "prague") == pytest.approx((x - 80, y))
    page.keyboard.press("0")
    assert measure(page) == first
    for _ in CITIES:
        page.keyboard.press("Tab")
        slug = page.evaluate("document.activeElement.dataset.city")
        expect(page.locator(f"[data-city={slug}] .map-title")).to_be_in_viewport()
    page.keyboard.press("Enter")
    page.wait_for_url(f"**/play/{slug}/")


def test_an_old_map_offers_nothing_to_play(open_map):
    page = open_map("afresh", 1280)
    team = page.url
    expect(page.locator(".atlas")).to_contain_text("ready to play")
    page.goto(f"{team}settings/")
    press(page, "Start a fresh map…")
    press(page, "Yes, start afresh")
    page.wait_for_url(team)
    page.goto(f"{team}maps/1/")
    assert_legible(measure(page))
    expect(page.locator("[data-city=cairo] .map-detail")).to_have_text("not played")
    expect(page.get_by_role("main")).not_to_contain_text(re.compile("ready to play|Open"))
    expect(page.locator(".atlas a[href]")).to_have_count(0)
