"""How families of mail apps lay out a reply."""

import itertools
import re
from collections.abc import Callable
from functools import partial
from html import escape

from tests.support.apps.draft import (
    APPLE,
    B64,
    GMAIL,
    MOZILLA,
    MUTT,
    OUTLOOK,
    QP,
    Draft,
    entity,
    logo_part,
    multipart,
)
from tests.support.apps.text import (
    autocorrect,
    bold_labels,
    each_line,
    flatten,
    flowing,
    joined,
    quoted,
    with_breaks,
    wrapped,
)


def gmail_body(
    d: Draft,
    intro: str = GMAIL,
    lang: str = "en",
    *,
    sig: str = "",
    below: str = "",
    gap: str = "\n\n",
    cut: tuple[str, str] | None = None,
) -> bytes:
    """`cut` forces a line break in the attribution; `below` is a signature under the quote."""
    line, top = d.say(intro, lang), joined(d.typed, sig)
    folded = line.replace(*cut) if cut else wrapped(line.replace("<", "< ")).replace("< ", "<")
    text = f"{wrapped(top)}{gap}{folded}\n\n{quoted(wrapped(flatten(d.html)))}\n>"
    first, _, rest = top.partition("\n")
    html = (
        f'<div dir="ltr">{escape(first)}{each_line(rest) if rest else ""}</div><br>'
        f'<div class="gmail_quote gmail_quote_container"><div dir="ltr" class="gmail_attr">{escape(line)}<br></div>'
        f'<blockquote class="gmail_quote" style="border-left:1px solid #ccc">{d.html}</blockquote></div>'
    )
    if below:
        text += f"\n\n\n-- \n{below}"
        html += f'<span class="gmail_signature_prefix">-- </span><br><div class="gmail_signature">{with_breaks(below)}</div>'
    return d.both(text, html)


def gmail(intro: str, lang: str = "en") -> Callable[[Draft], bytes]:
    return lambda d: d.send(gmail_body(d, intro, lang))


def apple_body(
    d: Draft, intro: str = APPLE, lang: str = "en", sig: str = "", html_only: bool = False
) -> bytes:
    line, top = d.say(intro, lang), joined(d.typed, sig)
    html = (
        f'<html><body dir="auto">{each_line(top)}<div dir="ltr"><br><blockquote type="cite">{escape(line)}<br><br>'
        f'</blockquote></div><blockquote type="cite"><div dir="ltr">\ufeff{d.html}</div></blockquote></body></html>'
    )
    if html_only:
        return multipart("alternative", d.part(html, "html"))
    return d.both(f"{top}\n\n" + quoted(f"{line}\n\n\ufeff" + flatten(d.html, "\t")), html)


def apple_split_parts(d: Draft) -> bytes:
    """A picture pasted after the first typed line cuts the body into two text parts."""
    first, _, rest = d.typed.partition("\n")
    tail = f"\n{rest}\n\n" + quoted(f"{d.say(APPLE)}\n\n{d.text}")
    return d.send(multipart("mixed", d.part(first + "\n"), logo_part(), d.part(tail + "\n")))


def word_body(
    d: Draft,
    block: str = OUTLOOK,
    *,
    sig: str = "",
    banner: str = "",
    footer: str = "",
    logo: bool = False,
    charset: str = "windows-1252",
) -> bytes:
    """Classic Outlook: a paragraph per line, no quote marks, and a table cell per line."""
    para = partial(each_line, template="<p class=MsoNormal>{}<o:p></o:p></p>\n", blank="&nbsp;")
    top, head, cid = joined(d.typed, sig), d.say(block), "image001.gif@01DC0000.00000000"
    image = f'<p class=MsoNormal><img width=1 height=1 src="cid:{cid}"></p>' if logo else ""
    html = (
        '<html xmlns:o="urn:schemas-microsoft-com:office:office"><head>'
        '<meta name=Generator content="Microsoft Word 15 (filtered medium)">'
        "<style><!-- p.MsoNormal {margin:0in; font-size:11.0pt} --></style></head>"
        f"<body lang=EN-US><div class=WordSection1>{para(top)}{image}{para('')}"
        "<div><div style='border:none;border-top:solid #E1E1E1 1.0pt;padding:3.0pt 0in 0in 0in'>"
        f"<p class=MsoNormal>{bold_labels(head)}<o:p></o:p></p></div></div>{para(banner)}"
        f"<div>{d.html}</div></div>{with_breaks(footer)}</body></html>"
    )
    top += f"\n[cid:{cid}]" if logo else ""
    body = d.both(joined(top, head, banner, flatten(d.html, "\n"), footer), html, charset)
    return multipart("related", body, logo_part(f"Content-ID: <{cid}>\n")) if logo else body


def owa_body(d: Draft, app: str = "", lead: tuple[str, str] | None = None) -> bytes:
    """New Outlook, on the web and on phones. `lead` replaces the typed (text, HTML)."""
    text, html = lead or (d.typed, each_line(d.typed, '<div class="elementToProof">{}</div>'))
    if app:
        link = "https://aka.example/outlook"
        text += f"\n\nGet Outlook for {app}<{link}>"
        html += f'<div id="ms-outlook-mobile-signature"><br>Get <a href="{link}">Outlook for {app}</a></div>'
    head = d.say(OUTLOOK)
    return d.both(
        f"{text}\n{'_' * 32}\n{head}\n\n" + flatten(d.html, "\t"),
        f'<html><head><style>P {{margin:0}}</style></head><body dir="ltr">{html}<div id="appendonsend"></div>'
        '<hr style="display:inline-block;width:98%" tabindex="-1">'
        f'<div id="divRplyFwdMsg" dir="ltr">{bold_labels(head)}<div>&nbsp;</div></div>'
        f"<div>{d.html}</div></body></html>",
    )


def yahoo(d: Draft) -> bytes:
    """No quote marks, an indented attribution, and a text part that drops some line breaks."""
    line, top = d.say("On {t:%A, %B} {d}, {y} at {t:%I:%M:%S %p} UTC, {who} wrote:"), d.typed
    text = f" {top}\n    {line}  \n \n " + flatten(d.html).replace("\n\n", "\n")
    html = (
        f'<html><body><div class="yahoo-style-wrap">{each_line(top)}</div><div id="yahoo_quoted_1" class="yahoo_quoted">'
        f'<div><div>{escape(line)}</div><div><br></div><div id="yiv1">{d.html}</div></div></div></body></html>'
    )
    return d.send(d.both(text, html))


def webmail(
    intro: str,
    frame: str,
    lang: str = "en",
    *,
    sig: str = "",
    marks: bool = False,
    prefix: str = "Re: ",
    charset: str = "utf-8",
    cte: str = QP,
    html_only: bool = False,
) -> Callable[[Draft], bytes]:
    """A top-posting rich client. `frame` holds the HTML attribution {0} and quote {1}."""

    def shape(d: Draft) -> bytes:
        line, top, old = d.say(intro, lang), joined(d.typed, sig), flatten(d.html)
        html = f"<html><body>{each_line(top)}<div><br></div>{frame.format(with_breaks(line), d.html)}</body></html>"
        if html_only:
            return d.send(d.part(html, "html", charset, cte), prefix)
        text = f"{top}\n\n{line}\n\n{quoted(old) if marks else old}"
        return d.send(d.both(text, html, charset, cte), prefix)

    return shape


def samsung(d: Draft, html_only: bool = False) -> bytes:
    """The text part is the HTML with its tags deleted, so typed lines run together."""
    sig = "Sent from my Galaxy"
    head = d.say(
        "-------- Original message --------\nFrom: {who} \nDate: {m}/{d}/{t:%y}  {h12} {ap}  (GMT+00:00) "
        "\nTo: {me} \nSubject: {subject} "
    )
    html = (
        f'<html><body dir="auto">{each_line(d.typed)}<div><br></div><div id="composer_signature">{sig}</div>'
        f'<div><br></div><div dir="auto">{each_line(head)}<div><br></div></div>{d.html}</body></html>'
    )
    text = "\n".join(x.replace("\n", "") for x in (d.typed + sig, head + flatten(d.html, "")))
    return d.send(d.part(html, "html", cte=B64) if html_only else d.both(text, html, cte=B64))


def qq(d: Draft) -> bytes:
    """Labelled gb2312 but holding a GBK-only character; entities leak into the text part."""
    rule, top = f"{'-' * 18}&nbsp;原始邮件&nbsp;{'-' * 18}", joined(d.typed, "阿喆")
    head = d.say(
        '发件人: "{name}" <{addr}>;\n发送时间: {y}年{m}月{d}日(星期{wd}) {h24}\n收件人: <{me}>;\n主题: {subject}',
        "zh",
    )
    text = f"{top}\n\n\n{rule}\n{head.replace('>', '&gt;').replace(': ', ':&nbsp;')}\n\n{flatten(d.html)}"
    html = f'{each_line(top)}<div><br></div><div>{rule}</div><div style="background:#efefef">{bold_labels(head)}</div>'
    return d.send(d.both(text, html + d.html, "gb2312", B64), "回复：")


def plain_part(d: Draft, text: str, charset: str = "utf-8", flowed: bool = False) -> bytes:
    return d.part(text + "\n", "plain; format=flowed" if flowed else "plain", charset, "7bit")


def top_posted(d: Draft, intro: str = MOZILLA) -> str:
    return f"{d.typed}\n\n{d.say(intro)}\n{quoted(d.text)}"


def thunderbird(d: Draft, intro: str = MOZILLA, bottom: bool = False) -> bytes:
    old = flowing(d.say(intro)) + "\n" + quoted(wrapped(d.text, 70, " \n"))
    return plain_part(
        d, f"{old}\n{flowing(d.typed)}" if bottom else f"{flowing(d.typed)}\n\n{old}", flowed=True
    )


def mutt(d: Draft, interleave: bool = False) -> bytes:
    """Bottom-posted, or with each typed line under its own stretch of the quote."""
    old, typed = d.text.split("\n\n"), d.typed.split("\n") if interleave else [d.typed]
    cuts = [len(old) * i // (len(typed) + interleave) for i in range(len(typed) + 1)] + [len(old)]
    chunks = [quoted("\n\n".join(old[a:b])) if a < b else "" for a, b in itertools.pairwise(cuts)]
    text = joined(*(piece for pair in zip(chunks, [*typed, ""], strict=False) for piece in pair))
    return plain_part(d, f"{d.say(MUTT)}\n{text}\n\n-- \n{d.my_name}")


def roundcube(d: Draft) -> bytes:
    """The original's links come back as unquoted footnotes."""
    links = "".join(
        f"\n[{i}] {url}" for i, url in enumerate(re.findall(r'href="([^"]+)"', d.html), 1)
    )
    old = (
        f"{d.say('On {t:%Y-%m-%d} {h24}, {name} wrote:')}\n\n{quoted(wrapped(flatten(d.html), 70))}"
    )
    return d.send(
        plain_part(
            d, joined(flowing(d.typed), old, links and f"Links:\n------{links}"), flowed=True
        )
    )


def signed_mail(d: Draft, body: bytes, kind: str, micalg: str, blob: bytes, cte: str) -> bytes:
    wrapper = f'signed; protocol="application/{kind}"; micalg={micalg}'
    return d.send(multipart(wrapper, body, entity(f"application/{kind}", blob, cte)))


ARMOUR = "-----BEGIN PGP SIGNATURE-----\n\nZHVtbXkgc2lnbmF0dXJl\n=AAAA\n-----END PGP SIGNATURE-----"


def pgp_inline(d: Draft) -> bytes:
    signed = re.sub(r"(?m)^-", "- -", top_posted(d))
    return d.send(
        plain_part(d, f"-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n{signed}\n{ARMOUR}")
    )


def autocorrected(d: Draft) -> bytes:
    d.typed = autocorrect(d.typed)
    return d.send(apple_body(d))
