"""Time zones by the names that people know them by."""

import re
import unicodedata
from functools import cache
from importlib.resources import files

from games.languages import ENGLISH
from games.languages.notation import sheets

_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(\d{1,2})(?::?(\d\d))?")
# Etc/ has whole hours only. These places keep the other offsets all year.
_ODD_OFFSETS = {
    "-9:30": "Pacific/Marquesas",
    "+3:30": "Asia/Tehran",
    "+4:30": "Asia/Kabul",
    "+5:30": "Asia/Kolkata",
    "+5:45": "Asia/Kathmandu",
    "+6:30": "Asia/Yangon",
    "+8:45": "Australia/Eucla",
    "+9:30": "Australia/Darwin",
}


def find_zone(text: str, language: str = ENGLISH) -> str | None:
    """The IANA name for a zone, city, one-zone country, abbreviation or offset from UTC."""
    compact = re.sub(r"[−–]", "-", "".join(text.casefold().split())).strip(".,;:!?\"'“”()")
    if offset := _OFFSET.fullmatch(compact):
        return _at_offset(offset[1], int(offset[2]), int(offset[3] or 0))
    return (
        _nicknames(language).get(_key(text, language))
        or _index().get(_key(text))
        or _index().get(_key(text, language))
    )


def zone_names() -> list[str]:
    places = sorted({row[2] for row in _table("zone.tab")})
    return ["UTC", *places, *(f"Etc/GMT{-hours:+}" for hours in range(-12, 15) if hours)]


def _at_offset(sign: str, hours: int, minutes: int) -> str | None:
    if minutes:
        return _ODD_OFFSETS.get(f"{sign}{hours}:{minutes}")
    if not hours:
        return "UTC"
    # The Etc/ names follow POSIX, where the sign is the opposite of the usual one.
    name = f"Etc/GMT{'-' if sign == '+' else '+'}{hours}"
    return name if name in _all_names() else None


@cache
def _index() -> dict[str, str]:
    """Zones by key. Later entries win, so the least certain readings come first."""
    names, places = _all_names(), _table("zone.tab")
    index = {_key(name.rpartition("/")[2]): name for name in names if "GMT" not in name}
    index |= {_key(name): name for name in names}
    for code, country in _table("iso3166.tab"):
        zones = [row[2] for row in places if row[0] == code]
        if len(zones) == 1:
            index[_key(country)] = zones[0]
    index |= {_key(row[2].rpartition("/")[2]): row[2] for row in places}
    return index


@cache
def _nicknames(language: str) -> dict[str, str]:
    return {
        _key(name, language): zone
        for sheet in reversed(sheets(language, "dates"))
        for zone in filter(None, sheet.get("zones"))
        for name in sheet.spellings(f"zones.{zone}")
    }


@cache
def _filler(language: str) -> set[str]:
    return {word for sheet in sheets(language, "dates") for word in sheet.spellings("zones.")}


def _key(text: str, language: str = ENGLISH) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(c for c in letters if not unicodedata.combining(c))
    return "".join(w for w in re.findall(r"[+-]?\d+|[^\W\d_]+", bare) if w not in _filler(language))


def _all_names() -> list[str]:
    listed = files("tzdata").joinpath("zones").read_text(encoding="utf-8").split()
    return sorted(set(listed) - {"Factory"})


def _table(name: str) -> list[list[str]]:
    lines = (files("tzdata") / "zoneinfo" / name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]
