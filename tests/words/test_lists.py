import contextlib
import random
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.words.lists import ParsedList
from games.words.packs import shipped
from games.words.problems import BadList
from tests.support.spreadsheets import read_list

WORDS = (*shipped("simple")[:25], "CAFÉ", "ICE CREAM", "JACK-O'-LANTERN", "R2D2", "CATCH 22")
LINES = "\n".join(WORDS).lower()
LANGUAGES = {
    "cp1252": "Äpfel Bär Straße Tür Käse Löwe Haus Hund Katze Maus Baum Blume Brücke Schlüssel "
    "König Mädchen Vogel Fisch Wasser Feuer Erde Luft Sonne Mond Stern Wolke",
    "cp1250": "jabłko żaba książka łódź słońce księżyc gwiazda pies kot mysz drzewo kwiat most "
    "klucz król ptak ryba woda ogień ziemia góra miś wąż pająk źródło chleb",
    "cp1251": "яблоко лягушка книга лодка солнце луна звезда собака кошка мышь дерево цветок мост "
    "ключ король птица рыба вода огонь земля гора медведь змея паук река хлеб",
    "cp1253": "μήλο βάτραχος βιβλίο βάρκα ήλιος φεγγάρι αστέρι σκύλος γάτα ποντίκι δέντρο λουλούδι "
    "γέφυρα κλειδί βασιλιάς πουλί ψάρι νερό φωτιά γη βουνό αρκούδα φίδι αράχνη ποτάμι ψωμί",
    "cp1254": "elma kurbağa kitap kayık güneş ay yıldız köpek kedi fare ağaç çiçek köprü anahtar "
    "kral kuş balık su ateş toprak dağ ayı yılan örümcek ırmak ekmek",
    "cp1255": "תפוח צפרדע ספר סירה שמש ירח כוכב כלב חתול עכבר עץ פרח גשר מפתח מלך ציפור דג מים אש "
    "אדמה הר דוב נחש עכביש נהר לחם",
    "cp1256": "تفاحة ضفدع كتاب قارب شمس قمر نجم كلب قطة فأر شجرة زهرة جسر مفتاح ملك طائر سمكة ماء "
    "نار أرض جبل دب ثعبان عنكبوت نهر خبز",
    "cp932": "りんご かえる 本 船 太陽 月 星 犬 猫 ねずみ 木 花 橋 鍵 王様 鳥 魚 水 火 地球 山 "
    "くま へび クモ 川 パン",
    "gb18030": "苹果 青蛙 书 船 太阳 月亮 星星 狗 猫 老鼠 树 花 桥 钥匙 国王 鸟 鱼 水 火 地球 山 "
    "熊 蛇 蜘蛛 河 面包",
}


@pytest.mark.parametrize(
    "separator", ["\n", "\r\n", "\r", "\n\n", ",", " , ", ";", "\t", "，", "、", "،", ",,\n"]
)
def test_any_usual_separator_will_do(separator):
    assert read_list(separator.join(WORDS).title()) == ParsedList(WORDS, (), ())


@pytest.mark.parametrize(
    "layout",
    [
        *("- {word}", "* {word}", "•\t{word}", "•{word}", "- [ ] {word}", "**{word}**"),
        *("{n}. {word}", "{n}.{word}", "{n}) {word}", "({n}) {word}", "{n}.\t{word}", "{n},{word}"),
        *('"{word}",', "'{word}',", "“{word}”", "  {word}\xa0", "| {word} |", "<b>{word}</b>"),
        *("\u200e{word}\u200b", "{word}\x07"),
    ],
)
def test_bullets_numbering_and_quotes_are_not_part_of_a_word(layout):
    text = "\n".join(layout.format(n=n, word=word) for n, word in enumerate(WORDS, 1))
    assert read_list(text).words == WORDS


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_any_form_of_unicode_will_do(encoding):
    assert read_list(LINES.encode(encoding)).words == WORDS


@pytest.mark.parametrize("code_page", LANGUAGES)
def test_other_languages_are_read_from_unicode_or_their_windows_code_page(code_page):
    words = LANGUAGES[code_page].split()
    for encoding in ("utf-8", "utf-16", code_page):
        reading = read_list("\r\n".join(words).encode(encoding))
        assert reading.words == tuple(word.upper() for word in words), encoding


def test_words_come_out_composed_with_single_spaces():
    text = unicodedata.normalize("NFD", LINES).replace(" ", " \xa0 ").replace("'", "’")
    assert read_list(text).words == WORDS


def test_repeats_are_reported_once_each():
    reading = read_list(f"{LINES}\ncafe\u0301\nIce-Cream\nant\nANT")
    assert reading == ParsedList(WORDS, ("CAFÉ", "ICE-CREAM", "ANT"), ())


def test_an_accent_makes_another_word_but_does_not_fill_a_board():
    assert read_list(f"{LINES}\nano\naño").words[-2:] == ("ANO", "AÑO")
    with pytest.raises(BadList, match="has 24"):
        read_list("\n".join([*WORDS[:23], "ano", "año"]))


def test_headings_and_decoration_are_skipped():
    reading = read_list(f"```csv\nsep=;\nWord\nAnimals:\n-----\n# a comment\n{LINES}\n🙂\n```")
    assert reading == ParsedList(WORDS, (), ("WORD", "ANIMALS:", "-----", "🙂"))


def test_numbers_can_be_words():
    years = tuple(str(year) for year in range(1950, 1980))
    assert read_list(", ".join(years)).words == read_list("\n".join(years)).words == years


def test_the_limits_themselves_are_allowed():
    assert len(read_list("\n".join(WORDS[:25])).words) == 25
    assert len(read_list("\n".join(f"w{n}" for n in range(5000))).words) == 5000
    assert read_list(f"{LINES}\n{'x' * 30}").words[-1] == "X" * 30


BAD_LISTS = {
    "at least 25 .* has 0": b"",
    "at least 25 .* has 24": "\n".join(WORDS[:24] * 2),
    "more than 5,000": "\n".join(f"w{n}" for n in range(5001)),
    "larger than 500 KB": b"word\n" * 100_001,
    "70,000 lines": "a\n" * 70_001,
    "100,000 cells": "a,b,c\n" * 34_000,
    "500 KB": "я" * 250_001,
    "PDF": b"%PDF-1.7\n" + LINES.encode(),
    "binary": random.Random(1).randbytes(4000),
    "Line 3 .* more than 30": f"ant\n\n{'x' * 31}\n{LINES}",
    "Line 1 .* more than 30": "a" + "\u0301\u0316" * 120_000,
    'Line 2 has a quotation mark .* "bee': f'ant\n"bee\n{LINES}',
    "commas between them": " ".join(WORDS),
    "Line 1 .* lost": f"caf\ufffd\n{LINES}",
}


@pytest.mark.parametrize("cause", BAD_LISTS)
def test_a_bad_list_is_refused_with_its_cause(cause):
    with pytest.raises(BadList, match=cause):
        read_list(BAD_LISTS[cause])


@given(st.text())
def test_words_never_hold_commas_or_control_characters(text):
    with contextlib.suppress(BadList):
        for word in read_list(f"{LINES}\n{text}").words:
            assert word == " ".join(word.split())
            assert "," not in word
            assert "Cc" not in map(unicodedata.category, word)


@given(st.binary())
def test_any_bytes_are_read_or_refused(data):
    with contextlib.suppress(BadList):
        assert len(read_list(data + LINES.encode()).words) >= 25
