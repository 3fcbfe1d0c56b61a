import re
from dataclasses import replace
from itertools import combinations
from math import dist
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest
from django.template import Context, Engine

from missions.atlas import CityRecord, draw
from missions.atlas.framing import SCALES, SCREENS, first_frame, zoom
from missions.atlas.geometry import COMPASS, FRAME, MARKER_REACH, Box
from missions.atlas.layout import lay_out
from missions.atlas.placing import TARGET, Caption
from missions.catalogue import CITIES
from missions.progress import open_cities

TEMPLATES = Path(__file__).parents[2] / "templates"
MARKS = {
    "Prague": CityRecord("won", 2, 12, "/prague?team=1&map=2"),
    "Cairo": CityRecord("playing", 1, None, "/cairo"),
    "Berlin": CityRecord("open", 0, None, "/berlin"),
    "Moscow": CityRecord("won", 1234, 0, "/moscow"),
    "Tokyo": CityRecord("locked", 0, None, "/tokyo"),
}


def assert_nothing_overlaps(layout):
    labels = {name: slot.box for name, slot in layout.slots.items()}
    fixed = [COMPASS, *(Box.around(spot, MARKER_REACH) for spot in layout.spots.values())]
    assert [(a, b) for a, b in combinations(labels, 2) if labels[a].overlaps(labels[b])] == []
    assert [name for name, box in labels.items() if any(map(box.overlaps, fixed))] == []
    assert all(map(FRAME.encloses, labels.values()))


def corrected(seed):
    """The cities with other figures, slightly other positions, and three more routes."""
    random = Random(seed)
    cities = {
        name: replace(city, turns=12, mistakes=10, lon=city.lon + random.uniform(-0.5, 0.5))
        for name, city in CITIES.items()
    }
    for _ in range(3):
        pair = random.sample(list(cities), 2)
        for one, other in (pair, reversed(pair)):
            cities[one] = replace(cities[one], neighbours=(*cities[one].neighbours, other))
    return cities


def test_the_longest_labels_overlap_nothing():
    assert_nothing_overlaps(lay_out(CITIES))


@pytest.mark.parametrize("seed", range(4))
def test_labels_stay_apart_after_corrections(seed):
    assert_nothing_overlaps(lay_out(corrected(seed)))


def test_a_city_beyond_the_sheet_is_drawn_at_its_edge():
    assert_nothing_overlaps(lay_out({**CITIES, "Tokyo": replace(CITIES["Tokyo"], lon=180)}))


def test_markers_are_apart():
    spots = lay_out(CITIES).spots.values()
    assert min(dist(a, b) for a, b in combinations(spots, 2)) > 2 * MARKER_REACH


def test_no_route_runs_under_a_label_or_another_city():
    layout = lay_out(CITIES)
    for arc in layout.arcs:
        passed = [spot for name, spot in layout.spots.items() if name not in arc.cities]
        boxes = [Box.around(spot, MARKER_REACH) for spot in passed]
        boxes += [slot.box.grown(-2) for slot in layout.slots.values()]
        assert not any(box.holds(point) for point in arc.points() for box in boxes), arc.cities


def test_routes_out_of_won_cities_are_travelled():
    routes = draw({"Prague": MARKS["Prague"], "Cairo": MARKS["Cairo"]}).routes
    assert 2 * len(routes) == sum(len(city.neighbours) for city in CITIES.values())
    assert {route.cities for route in routes if route.travelled} == {
        (name, "Prague") for name in ("Berlin", "Cairo", "Moscow")
    }


def test_a_label_tells_attempts_and_the_best_score():
    details = {pin.city.name: pin.label.detail for pin in draw(MARKS).pins}
    assert [details[name] for name in MARKS] == [
        "2 tries · best 12",
        "1 try · in play",
        "ready to play",
        "99+ tries · best 0",
        "",
    ]


@pytest.fixture(scope="module")
def svg():
    template = Engine(dirs=[TEMPLATES]).get_template("web/teams/map.svg.html")
    return ElementTree.fromstring(template.render(Context({"chart": draw(MARKS)}, use_l10n=False)))


def test_each_marked_city_is_a_named_link(svg):
    cities = {link.get("data-city"): link for link in svg.iterfind(".//*[@data-city]")}
    assert len(cities) == len(CITIES)
    assert cities["prague"].get("href") == "/prague?team=1&map=2"
    assert cities["prague"].get("aria-label") == (
        "Prague 9-9, won: 9 turns, 9 mistakes, 2 attempts, best score 12. "
        "Routes: Berlin; Cairo; Moscow."
    )
    assert cities["sydney"].get("href") is None


def test_the_map_suits_a_strict_content_security_policy(svg):
    assert not [e for e in svg.iter() if "style" in e.attrib or e.tag.endswith(("style", "script"))]


def test_a_map_without_links_offers_nothing_to_play():
    chart = draw({name: replace(mark, href="") for name, mark in MARKS.items()})
    (berlin,) = (pin for pin in chart.pins if pin.city.name == "Berlin")
    assert berlin.label.detail == "not played"
    assert berlin.description.startswith("Berlin 11-2, not won:")
    assert dict(chart.legend)["open"] == "Not won"


def campaign(seed):
    """A team's map before each of its wins, in a random order, and after the last."""
    random, won = Random(seed), set()
    while True:
        waiting = sorted(open_cities(won) - won)
        says = dict.fromkeys(won, ("won", "2 tries · best 12"))
        for name in waiting:
            says[name] = random.choice([("open", "ready to play"), ("playing", "1 try · in play")])
        yield tuple(Caption(name, *says.get(name, ("locked", ""))) for name in CITIES)
        if not waiting:
            return
        won.add(random.choice(waiting))


def assert_readable(captions, view):
    places = dict(zip(captions, view.places, strict=True))
    named = [place for place in view.places if place.slot]
    assert [e for e, p in places.items() if e.status in ("open", "playing") and not p.slot] == []
    for place in named:
        assert place.target.holds(place.spot)
        assert not any(
            place.slot.box.overlaps(Box.around(other.spot, 8 * other.size)) for other in view.places
        )
    for one, other in combinations(named, 2):
        for box in (one.target, one.slot.box):
            assert not box.overlaps(other.target)
            assert not box.overlaps(other.slot.box)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_every_first_frame_of_a_campaign_holds_the_team_and_names_what_can_be_played(seed):
    for captions in campaign(seed):
        for screen in SCREENS:
            view = first_frame(captions, screen)
            assert_readable(captions, view)
            x, y = view.centre
            frame = Box(0, 0, *screen).moved(x - screen.width / 2, y - screen.height / 2)
            for caption, place in zip(captions, view.places, strict=True):
                if caption.status != "locked":
                    assert frame.holds(place.spot)
                    assert not place.slot or frame.encloses(place.slot.box)
                    assert not place.slot or frame.encloses(place.target)


def test_every_zoom_of_a_campaign_is_readable_and_the_close_ones_say_everything():
    for captions in list(campaign(2))[::2]:
        for scale in SCALES:
            view = zoom(captions, scale)
            assert_readable(captions, view)
            assert scale < 1 or all(place.detailed for place in view.places)


def test_the_template_and_the_styles_agree_with_the_layout_on_sizes(svg):
    styles = (TEMPLATES.parent / "games/web/static/web/map.css").read_text()
    heights = re.findall(r"(?:min-width: (\d+)px\) {\s*)?\.atlas-frame { height: (\d+)px", styles)
    sizes = tuple((int(width or SCREENS[0].width), int(height)) for width, height in heights)
    assert sizes == SCREENS
    targets = svg.iterfind(".//*[@class='map-target']")
    assert {box.get(side) for box in targets for side in ("width", "height")} == {str(TARGET)}
