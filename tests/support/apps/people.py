"""Models of mail apps, most after public samples and the rest worst cases. None is a capture."""

from collections.abc import Callable

from tests.support.apps.draft import ADDRESS, B64, BANNER, DISCLAIMER, GMAIL, OUTLOOK, Draft
from tests.support.apps.layouts import (
    apple_body,
    apple_split_parts,
    autocorrected,
    gmail,
    gmail_body,
    mutt,
    owa_body,
    pgp_inline,
    plain_part,
    qq,
    roundcube,
    samsung,
    signed_mail,
    thunderbird,
    top_posted,
    webmail,
    word_body,
    yahoo,
)
from tests.support.apps.text import joined

CLIENTS: dict[str, Callable[[Draft], bytes]] = {
    "gmail_web": gmail(GMAIL),
    "gmail_wrapped_address": lambda d: d.send(gmail_body(d, cut=(" <", " <\n"))),
    "gmail_android": lambda d: d.send(
        gmail_body(d, "On {mon} {d}, {y} {h12} {ap}, {who} wrote:", gap="\n")
    ),
    "gmail_ios": lambda d: d.send(gmail_body(d, sig="Sent from Gmail Mobile", gap="\n\n\n")),
    "apple_macos": lambda d: d.send(apple_body(d)),
    "apple_ios": lambda d: d.send(apple_body(d, sig="Sent from my iPhone")),
    "apple_split_parts": apple_split_parts,
    "outlook_classic": lambda d: d.send(word_body(d), "RE: "),
    "outlook_plain": lambda d: d.send(
        d.part(
            f"{d.typed}\n\n-----Original Message-----\n{d.say(OUTLOOK)}\n\n{d.text}\n",
            charset="iso-8859-1",
        ),
        "RE: ",
    ),
    "outlook_web": lambda d: d.send(owa_body(d)),
    "outlook_ios": lambda d: d.send(owa_body(d, "iOS")),
    "yahoo": yahoo,
    "proton": webmail(
        "On {t:%A, %B} {d}, {y} at {h12} {ap}, {who} wrote:",
        '<div class="protonmail_quote">{}<br><blockquote class="protonmail_quote" type="cite">{}</blockquote></div>',
        sig="Sent with Proton Mail secure email.",
        marks=True,
        cte=B64,
    ),
    "fastmail": webmail(
        "On {wd}, {mon} {d}, {y}, at {h12} {ap}, {name} wrote:",
        '<div>{}<br></div><blockquote type="cite" id="qt">{}</blockquote>',
        marks=True,
    ),
    "thunderbird_flowed": lambda d: d.send(thunderbird(d)),
    "thunderbird_bottom": lambda d: d.send(thunderbird(d, bottom=True)),
    "mutt_bottom": lambda d: d.send(mutt(d)),
    "samsung_html_only": lambda d: samsung(d, html_only=True),
    "samsung_glued": samsung,
    "roundcube": roundcube,
    "zoho": webmail(
        "---- On {t:%a, %d %b %Y %H:%M:%S %z} {who} wrote ---",
        '<div class="zmail_extra"><div>{}</div><br><blockquote id="blockquote_zmail">{}</blockquote></div>',
    ),
    "qq_zh": qq,
    "iso2022jp": lambda d: d.send(
        plain_part(d, top_posted(d, "{name} さんは書きました ({t:%Y/%m/%d} {h24}):"), "iso-2022-jp")
    ),
    "gmail_de": gmail("Am {wd}, {d}. {mon} {y} um {h24}\xa0Uhr schrieb {who}:", "de"),
    "gmail_es": gmail("El {wd}, {d} {mon} {y} a las {h24}, {name} (<{addr}>) escribió:", "es"),
    "gmail_pt": gmail("Em {wd}, {d} de {mon} de {y} às {h24}, {who} escreveu:", "pt"),
    "gmail_zh": gmail("{who} 于{y}年{m}月{d}日周{wd} {h24}写道：", "zh"),
    "outlook_he": lambda d: d.send(
        word_body(
            d,
            "מאת: {who}\nנשלח: {t:%d/%m/%Y} {h24}\nאל: {me}\nנושא: {subject}",
            charset="iso-8859-8-i",
        ),
        "RE: ",
    ),
    "corporate_disclaimer": lambda d: d.send(word_body(d, footer=DISCLAIMER), "RE: "),
    "disclaimer_no_quote": lambda d: d.send(plain_part(d, joined(d.typed, DISCLAIMER))),
    "signature_thanks": lambda d: d.send(gmail_body(d, sig=f"Thanks,\n{d.my_name}")),
    "signature_address": lambda d: d.send(word_body(d, sig=f"{d.my_name}\n{ADDRESS}"), "RE: "),
    "external_banner": lambda d: d.send(word_body(d, banner=BANNER), "RE: [EXTERNAL] "),
    "smime_signed": lambda d: signed_mail(
        d, apple_body(d), "pkcs7-signature", "sha-256", bytes(96), B64
    ),
    "pgp_inline": pgp_inline,
    "autocorrect": autocorrected,
    "no_quote": lambda d: d.send(plain_part(d, d.typed)),
    "no_in_reply_to": lambda d: d.send(
        plain_part(d, top_posted(d)), headers={"In-Reply-To": None, "References": None}
    ),
    "uppercase_recipient": lambda d: d.send(
        plain_part(d, top_posted(d)), headers={"To": d.to[1].upper()}
    ),
}
