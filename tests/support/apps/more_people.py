"""Models of mail apps in other languages and charsets, and of rarer ways to reply."""

from html import escape

from tests.support.apps.draft import (
    B64,
    BANNER,
    GMAIL,
    MOZILLA,
    MUTT,
    OUTLOOK,
    entity,
    logo_part,
    multipart,
)
from tests.support.apps.layouts import (
    apple_body,
    gmail,
    gmail_body,
    plain_part,
    top_posted,
    webmail,
    word_body,
)
from tests.support.apps.text import each_line, joined, quoted, with_breaks, wrapped

CITE = '<div>{}</div><blockquote type="cite">{}</blockquote>'
FLAT = "<div>{}</div><br><div>{}</div>"
DE = "Von: {who}\nGesendet: {wd}, {d}. {mon} {y} {h24}\nAn: {me}\nBetreff: {subject}".replace(
    "{wd}, {d}. {mon} {y}", "{t:%d.%m.%Y}"
)
FR = "De\xa0: {who}\nEnvoyé\xa0: {t:%d/%m/%Y} {h24}\nÀ\xa0: {me}\nObjet\xa0: {subject}"


def _labelled(d, text, label, codec):
    """The bytes are in `codec`, whatever the label says."""
    if d.typed.encode(codec, "replace").decode(codec) != d.typed:
        codec = "utf-8"
    return d.send(
        entity(
            "text/plain" + (f"; charset={label}" if label else ""),
            (text + "\n").encode(codec, "replace"),
        )
    )


def _attached(kind, name, data):
    return entity(
        f'{kind}; name="{name}"', data, B64, f'Content-Disposition: attachment; filename="{name}"\n'
    )


def _interleaved(d, mark, intro):
    old, typed = d.text.split("\n\n"), d.typed.split("\n")
    return joined(
        d.say(intro),
        mark(old[0]),
        typed[0],
        mark("\n\n".join(old[1:3])),
        "\n".join(typed[1:]),
        mark("\n\n".join(old[3:])),
    )


def _prefixed(prefix):
    return lambda text: "\n".join((prefix + x).rstrip() for x in text.split("\n")) if text else ""


def _gmail_inline_html(d):
    old = d.text.split("\n\n")
    block = (
        '<blockquote class="gmail_quote" style="border-left:1px solid #ccc">{}</blockquote>'.format
    )
    html = (
        f'<div dir="ltr"><div class="gmail_quote"><div class="gmail_attr">{escape(d.say(GMAIL))}</div>'
        + block(with_breaks("\n\n".join(old[:2])))
        + f"<div><br></div>{each_line(d.typed)}<div><br></div>"
        + block(with_breaks("\n\n".join(old[2:])))
        + "</div></div>"
    )
    return d.send(
        d.both(
            joined(
                d.say(GMAIL), quoted("\n\n".join(old[:2])), d.typed, quoted("\n\n".join(old[2:]))
            ),
            html,
        )
    )


def _combed(d):
    """A relay hard-wraps the quoted lines, and their tails lose the mark."""
    return d.send(plain_part(d, f"{d.typed}\n\n{d.say(MOZILLA)}\n" + wrapped(quoted(d.text), 60)))


def _as_a_file(d, text, disposition):
    named = f'Content-Disposition: {disposition}; filename="text_0.txt"\n'
    return d.send(
        multipart("mixed", entity("text/plain; charset=utf-8", text.encode(), B64, named))
    )


def _below_headers(block):
    return lambda d: d.send(plain_part(d, joined(d.typed, d.say(block), d.text)))


def _ruled(d):
    d.typed = d.typed.replace("\n", f"\n\n{'_' * 30}\n\n")
    return d.send(plain_part(d, top_posted(d)))


MORE_CLIENTS = {
    "headers_without_colons": _below_headers(
        "------ Original Message ------\nFrom {who}\nTo {me}\nDate {t:%d/%m/%Y %H:%M:%S}\nSubject {subject}"
    ),
    "hyphen_in_the_divider": _below_headers(
        "-----Original-Nachricht-----\nBetreff: {subject}\nDatum: {t:%Y-%m-%dT%H:%M:%S}+0100\nVon: {who}\nAn: {me}"
    ),
    "two_digit_year": _below_headers(
        "From: {who}\nTo: {me}\nSent: {t:%A, %d %b, %y} At {h24}\nSubject: {subject}"
    ),
    "another_name_in_to": _below_headers(OUTLOOK.replace("{me}", "Smith, R. (Finance)\nCc:")),
    "first_contact_banner": _below_headers(
        OUTLOOK + "\n\nYou don't often get email from {addr}. Learn why this is important"
    ),
    "our_name_from_the_address_book": lambda d: d.send(
        plain_part(d, top_posted(d, "On {m}/{d}/{y} {h12} {ap}, Codenames game wrote:"))
    ),
    "ruled_sections": _ruled,
    "body_with_file_name": lambda d: _as_a_file(d, top_posted(d), "inline"),
    "phone_gateway": lambda d: _as_a_file(d, d.typed, "attachment"),
    "suppresses_responses": lambda d: d.send(
        plain_part(d, top_posted(d)), headers={"X-Auto-Response-Suppress": "All"}
    ),
    "relay_adds_unsubscribe": lambda d: d.send(
        plain_part(d, top_posted(d)), headers={"List-Unsubscribe": "<mailto:x@relay.example>"}
    ),
    "attribution_in_three_lines": lambda d: d.send(
        plain_part(d, top_posted(d, "On {mon} {d}, {y},\nat {h24},\n{who} wrote:"))
    ),
    "attribution_glued": lambda d: d.send(
        plain_part(d, f"{d.typed}{d.say(GMAIL)}\n{quoted(d.text)}")
    ),
    "foreign_greeting": lambda d: d.send(plain_part(d, f"Olá,\n{top_posted(d)}")),
    "warning_above_reply": lambda d: d.send(
        plain_part(d, f"NOTICE: This mail left our network unencrypted.\n\n{top_posted(d)}")
    ),
    "gmail_fr": gmail("Le {wd} {d} {mon} {y} à {h24}, {who} a écrit\xa0:", "fr"),
    "gmail_nl_signature": lambda d: d.send(
        gmail_body(
            d,
            "Op {wd} {d} {mon} {y} om {h24} schreef {who}:",
            "nl",
            sig=f"Met vriendelijke groet,\n{d.my_name}\nKamer 3",
        )
    ),
    "gmail_signature_below": lambda d: d.send(
        gmail_body(d, below=f"{d.my_name}\nRose Garden Trust\nStudio 2")
    ),
    "gmail_inline": _gmail_inline_html,
    "yandex_html_only": webmail(
        '{t:%d.%m.%Y}, {h24}, "{name}" <{addr}>:',
        "<div>{}</div><blockquote>{}</blockquote>",
        sig="-- \nОтправлено из мобильной Яндекс Почты",
        html_only=True,
    ),
    "mailru_koi8": webmail(
        "{wd}, {d} {mon} {y}, {h24} +03:00 от {who}:",
        CITE,
        "ru",
        marks=True,
        charset="koi8-r",
        cte=B64,
    ),
    "outlook_de_legal": lambda d: d.send(
        word_body(
            d,
            DE,
            sig=f"Mit freundlichen Grüßen\n{d.my_name}\nMuster GmbH\nHalle 4",
            logo=True,
            footer="Diese E-Mail enthält vertrauliche Informationen.\nAmtsgericht Köln, HRB 1234",
        ),
        "AW: ",
    ),
    "outlook_fr": lambda d: d.send(
        word_body(d, FR, sig=f"Cordialement,\n{d.my_name}\nBâtiment 2", charset="iso-8859-15"),
        "RE: ",
    ),
    "outlook_sv_plain": lambda d: d.send(
        d.part(
            joined(
                d.typed,
                d.say(
                    "-----Ursprungligt meddelande-----\nFrån: {who}\nSkickat: {t:%Y-%m-%d} {h24}\nTill: {me}\nÄmne: {subject}"
                ),
                d.text,
            ),
            charset="iso-8859-1",
        ),
        "SV: ",
    ),
    "iphone_it_html_only": lambda d: d.send(
        apple_body(
            d,
            "Il giorno {t:%d/%m/%Y}, alle ore {h24}, {who} ha scritto:",
            sig="Inviato da iPhone",
            html_only=True,
        )
    ),
    "gmx_html_only": webmail(
        "Gesendet: {t:%d.%m.%Y} um {h24} Uhr\nVon: {who}\nAn: {me}\nBetreff: {subject}",
        '<div name="quote" style="border-left:2px solid #C3D9E5"><div>{}</div><div name="quoted-content">{}</div></div>',
        prefix="Aw: ",
        html_only=True,
    ),
    "naver_euc_kr": webmail(
        '-----Original Message-----\n보낸사람: "{name}"<{addr}>\n받는사람: <{me}>\n날짜: {t:%Y-%m-%d} {h24}\n제목: {subject}',
        FLAT,
        charset="euc-kr",
        cte=B64,
        prefix="RE: ",
    ),
    "netease_gbk": webmail(
        '在 {t:%Y-%m-%d %H:%M:%S}，"{name}" <{addr}> 写道：',
        '<p>{}</p><blockquote id="isReplyContent">{}</blockquote>',
        charset="gbk",
        cte=B64,
        prefix="Re:",
    ),
    "wp_pl_latin2": webmail(
        "Dnia {t:%d.%m.%Y} o godz. {h24} {who} napisał(a):",
        CITE,
        sig="Pozdrawiam\nMichał",
        charset="iso-8859-2",
        prefix="Odp: ",
    ),
    "aol_classic": webmail(
        "In a message dated {m}/{d}/{y} {h12} {ap} Eastern Standard Time, {addr} writes:",
        '<div>{}</div><blockquote style="border-left:blue 2px solid">{}</blockquote>',
    ),
    "lotus_notes": lambda d: d.send(
        plain_part(
            d,
            f"{d.typed}\n\n\n\n"
            + d.say(
                "From:   {who}\nTo:     {me}\nDate:   {t:%m/%d/%Y %I:%M %p}\nSubject:        {subject}"
            )
            + f"\n\n\n\n{d.text}",
        )
    ),
    "groupwise": lambda d: d.send(
        plain_part(
            d, f"{d.typed}\n\n" + d.say(">>> {who} {m}/{d}/{y} {h12} {ap} >>>") + f"\n{d.text}"
        )
    ),
    "k9_android": lambda d: d.send(
        plain_part(
            d,
            f"{d.typed}\n\n"
            + d.say("On {d} {t:%B %Y %H:%M:%S} UTC, {who} wrote:")
            + "\n"
            + _prefixed(">")(d.text)
            + "\n\n-- \nSent from my Android device with K-9 Mail. Please excuse my brevity.",
        )
    ),
    "utf8_labelled_ascii": lambda d: _labelled(
        d, top_posted(d, "Le {t:%d/%m/%Y} à {h24}, {name} a écrit :"), "us-ascii", "utf-8"
    ),
    "cp1252_labelled_utf8": lambda d: _labelled(
        d, top_posted(d, "El {t:%d/%m/%Y} a las {h24}, {name} escribió:"), "utf-8", "cp1252"
    ),
    "unknown_charset": lambda d: _labelled(d, top_posted(d), "unknown-8bit", "utf-8"),
    "utf16_base64": lambda d: d.send(
        entity(
            "text/plain; charset=utf-16", top_posted(d).replace("\n", "\r\n").encode("utf-16"), B64
        )
    ),
    "bottom_html_only": lambda d: d.send(
        d.part(
            f'<html><body><div class="moz-cite-prefix">{escape(d.say(MOZILLA))}<br></div><blockquote type="cite">{d.html}'
            f'</blockquote><p>{with_breaks(d.typed)}</p><pre class="moz-signature">-- \n{d.my_name}\nFlat 2</pre></body></html>',
            "html",
        )
    ),
    "bottom_unmarked": lambda d: d.send(
        plain_part(d, joined("-----Original Message-----\n" + d.say(OUTLOOK), d.text, d.typed)),
        "RE: ",
    ),
    "interleaved_marked": lambda d: d.send(plain_part(d, _interleaved(d, _prefixed("> "), MUTT))),
    "interleaved_indented": lambda d: d.send(
        plain_part(d, _interleaved(d, _prefixed("    "), "On {t:%d/%m/%Y}, {h24}, {who} wrote:"))
    ),
    "interleaved_unmarked": lambda d: d.send(plain_part(d, _interleaved(d, str, MOZILLA))),
    "pipe_quote_bottom": lambda d: d.send(
        plain_part(d, joined(d.say("{who} writes:"), _prefixed("| ")(d.text), d.typed))
    ),
    "trimmed_no_attribution": lambda d: d.send(
        plain_part(d, joined(quoted("\n".join(d.text.split("\n")[:3])) + "\n> [...]", d.typed))
    ),
    "rewrapped_comb": _combed,
    "antivirus_footer_below": lambda d: d.send(
        plain_part(
            d,
            top_posted(d) + "\n\n\n---\nThis email has been checked for viruses by "
            "Example antivirus software.\nhttps://av.example/",
        )
    ),
    "spanish_disclaimer_no_quote": lambda d: d.send(
        plain_part(
            d,
            joined(
                d.typed,
                f"Un saludo,\n{d.my_name}\nPlanta 3",
                "AVISO LEGAL: Este mensaje es confidencial y se dirige exclusivamente a su\ndestinatario. Si lo ha recibido por error, elimínelo.",
            ),
        )
    ),
    "gateway_banner_on_top": lambda d: d.send(
        plain_part(d, joined(BANNER, top_posted(d))), "RE: [EXT] "
    ),
    "attachments": lambda d: d.send(
        multipart(
            "mixed",
            gmail_body(d),
            _attached("text/plain", "ideas.txt", b"lemonade\nocean 2\n"),
            _attached(
                "text/vcard", "me.vcf", b"BEGIN:VCARD\nVERSION:3.0\nORG:Tiger Ltd\nEND:VCARD\n"
            ),
            logo_part(),
        )
    ),
    "original_as_attachment": lambda d: d.send(
        multipart(
            "mixed",
            plain_part(d, d.typed),
            entity(
                "message/rfc822", d.original.as_bytes(), extra="Content-Disposition: attachment\n"
            ),
        ),
        "RE: ",
    ),
    "reply_to_from": lambda d: d.send(apple_body(d), headers={"To": d.addr}),
    "reply_to_from_references_only": lambda d: d.send(
        plain_part(d, top_posted(d)), headers={"To": d.addr, "In-Reply-To": None}
    ),
}
