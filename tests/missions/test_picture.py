import io
from functools import partial
from itertools import combinations
from random import Random

import pytest
from PIL import Image, ImageChops, ImageFont

from games import languages
from missions.atlas import picture
from missions.atlas.geometry import project
from missions.catalogue import CITIES
from missions.progress import open_cities


def opened(won, playing=()):
    return Image.open(io.BytesIO(picture.png(won, playing)))


@pytest.mark.parametrize("code", languages.codes())
@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow
def test_all_through_a_campaign_each_city_that_can_be_played_is_named_clear_of_the_rest(seed, code):
    random, won = Random(seed), set()
    while waiting := sorted(open_cities(won) - won):
        view = picture.Viewport(won, waiting[:1], partial(languages.translated, code))
        assert view.spots.keys() >= open_cities(won)
        assert view.labels.keys() >= set(waiting)
        assert not any(a.overlaps(b) for a, b in combinations(view.labels.values(), 2))
        assert not any(box.holds(p) for box in view.labels.values() for p in view.spots.values())
        won.add(random.choice(waiting))


def test_the_fullest_map_is_a_small_file():
    assert len(picture.png(CITIES, ())) < 50_000
    assert opened(CITIES).size == picture.SIZE


def test_the_marks_differ_in_black_and_white():
    def london(won, playing=()):
        won = {"Moscow", "Cairo", "Washington, D.C.", "Tokyo", *won}  # so that the view is the same
        x, y = (round(value / 2) for value in picture.Viewport(won, playing).spots["London"])
        mark = opened(won, playing).convert("L").crop((x - 14, y - 14, x + 14, y + 14))
        return mark.point(lambda grey: 255 * (grey > 170))

    marks = london([]), london(["Berlin"]), london(["Berlin"], ["London"]), london(["London"])
    for one, other in combinations(marks, 2):
        assert ImageChops.difference(one, other).histogram()[255] > 28 * 28 / 8


def test_land_is_told_from_seas_and_lakes():
    image, view = opened([]).convert("RGB"), picture.Viewport([], [])

    def colour(lat, lon):
        x, y = view.place(project(lat, lon))
        return image.getpixel((x / 2, y / 2))

    ukraine, atlantic, caspian = colour(49, 33), colour(60, -12), colour(42, 50.5)
    assert ukraine != atlantic == caspian


def test_cities_that_the_catalogue_no_longer_has_are_ignored():
    assert picture.png(["Prague", "Atlantis"], ["", "Mu"]) == picture.png(["Prague"], [])


def test_a_name_keeps_its_accents():
    def named(name):
        return picture.png([], [], lambda english: name if english == "Prague" else english)

    assert named("Pékin") != named("Pekin")


@pytest.mark.parametrize("code", languages.codes())
def test_the_font_has_every_letter_of_the_cities(code):
    font = ImageFont.truetype(picture.FONT, 30)
    letters = {letter for city in CITIES for letter in languages.translated(code, city)}
    missing = bytes(font.getmask("東"))
    assert [letter for letter in letters if bytes(font.getmask(letter)) == missing] == []


def test_a_legend_of_long_words_stays_in_the_picture():
    def wordy(english):
        return english if english in CITIES else f"Cities that are {english}"

    image = Image.open(io.BytesIO(picture.png([], [], wordy)))
    assert len(image.crop((940, 650, 955, 710)).getcolors()) == 1
