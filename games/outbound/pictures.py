"""The map as a part of a mail. It is drawn when it is sent, while no transaction is open."""

import base64
import threading
from email.encoders import encode_noop
from email.mime.image import MIMEImage
from functools import lru_cache, partial

from games import languages
from games.outbound.compose.layout import MAP_FILE, Picture

_drawing = threading.Lock()  # one canvas at a time, however many threads send


class MapImage(MIMEImage):
    """It is empty until `draw` is called."""

    def __init__(self, picture: Picture) -> None:
        super().__init__(b"", "png", encode_noop)
        self.picture = picture
        self["Content-Transfer-Encoding"] = "base64"
        self["Content-ID"] = f"<{picture.content_id}>"
        self.add_header("Content-Disposition", "inline", filename=MAP_FILE)

    def draw(self) -> None:
        picture = self.picture
        with _drawing:
            self.set_payload(_encoded(picture.won, picture.playing, picture.language))


@lru_cache(maxsize=8)  # everyone in a game gets the same map
def _encoded(won: tuple[str, ...], playing: tuple[str, ...], language: str) -> str:
    from missions.atlas.picture import png  # a server that never draws never loads Pillow

    return base64.encodebytes(png(won, playing, partial(languages.translated, language))).decode()
