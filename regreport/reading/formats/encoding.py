"""The bytes of a text file as UTF-8."""

import codecs
import re

from regreport.errors import Refusal

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp949", "cp1252")
# chardet judges by language, so it is shown only the words outside ASCII: columns of English labels
# would outweigh a Korean header. UTF-16 cannot be cut into words as bytes, and goes whole.
_TELLING = re.compile(rb"(?s)\A(?:\xff\xfe|\xfe\xff|.?\0).*|[\x80-\xff][A-\xff]*")


def to_utf8(content: bytes, declared: str | None, name: str) -> tuple[bytes, str]:
    """The content without a byte-order mark, and the encoding that it had."""
    if not declared and content.isascii() and b"\0" not in content[:2]:
        return content, "utf-8"
    try:
        encoding = codecs.lookup(declared or _detected(content)).name
        return content.decode(encoding).removeprefix("\ufeff").encode(), encoding
    except LookupError:
        message = f"'{declared}' is not a text encoding. Common ones are utf-8, utf-16, cp949 and cp1252."
        raise Refusal(message, ("data", "encoding")) from None
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        expected = declared or "UTF-8, UTF-16, cp949 or cp1252"
        message = f"{name}, line {line}: the text is not {expected}. Give its encoding in data.encoding."
        raise Refusal(message, ("data", "encoding")) from None


def _detected(content: bytes) -> str:
    import chardet

    words = b" ".join(dict.fromkeys(_TELLING.findall(content)))
    found = chardet.detect(words, max_bytes=len(content), include_encodings=_ENCODINGS, compat_names=False)
    return found["encoding"] or "utf-8"  # None means binary data, which then fails to decode
