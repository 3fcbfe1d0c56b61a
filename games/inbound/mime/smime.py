"""Takes the mail out of an opaque S/MIME signature (RFC 5652). The signature is not checked."""

_SIGNED_DATA = bytes.fromhex("06092a864886f70d010702")
_DATA = bytes.fromhex("06092a864886f70d010701")
_OCTETS, _WRAPPERS = 0x04, (0xA0, 0x24)
_MOST_CHUNKS = 20_000


def signed_content(blob: bytes) -> bytes:
    """Empty if `blob` is anything else, such as encrypted mail."""
    found = blob.find(_DATA, 0, 500)
    if found < 0 or _SIGNED_DATA not in blob[:found]:
        return b""
    chunks: list[bytes] = []
    at = found + len(_DATA)
    while at + 2 <= len(blob) and len(chunks) < _MOST_CHUNKS:
        tag, length = blob[at : at + 2]
        if tag != _OCTETS and (chunks or tag not in _WRAPPERS or at > found + 50):
            break
        at += 2
        if length > 0x80:  # the low bits count the bytes of the real length
            size = length & 0x7F
            length, at = int.from_bytes(blob[at : at + size]), at + size
        if tag == _OCTETS:
            chunks.append(blob[at : at + length])
            at += length
    return b"".join(chunks)
