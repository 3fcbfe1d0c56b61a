"""The map as a part of a mail. It is drawn when it is sent, while no transaction is open."""

import base64
import threading
from email.encoders import encode_noop
from email.mime.image import MIMEImage
from functools import cached_property, lru_cache, partial

from games import languages
from games.outbound.compose.layout import MAP_FILE, Picture

_drawing = threading.Lock()  # one canvas at a time, however many threads send


class MapImage(MIMEImage):
    def __init__(self, picture: Picture) -> None:
        super().__init__(b"", "png", encode_noop)
        del self._payload  # so that the first look at it draws the map
        self.picture = picture
        self["Content-Transfer-Encoding"] = "base64"
        self["Content-ID"] = f"<{picture.content_id}>"
        self.add_header("Content-Disposition", "inline", filename=MAP_FILE)

    @cached_property
    def _payload(self) -> str:
        with _drawing:
            return _encoded(self.picture.won, self.picture.playing, self.picture.language)


@lru_cache(maxsize=8)  # everyone in a game gets the same map
def _encoded(won: tuple[str, ...], playing: tuple[str, ...], language: str) -> str:
    from missions.atlas.picture import png  # a server that never draws never loads Pillow

    return base64.encodebytes(png(won, playing, partial(languages.translated, language))).decode()
