"""From a file's bytes to clean text, however the file was saved."""

import codecs
import re
import unicodedata

from interpreter.diagnostics import Diagnostic, Source, Span, SpecError, limits

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes, name: str, limit: int = limits.FILE_SIZE) -> Source:
    """Read UTF-8, UTF-16 or UTF-32, with or without a byte-order mark. Raises SpecError for anything else."""
    if len(data) > limit:
        raise _too_large(name, limit)
    encoding = _encoding(data)
    try:
        return tidy(data.decode(encoding), name, limit)
    except UnicodeDecodeError as error:
        at = len(tidy(data[: error.start].decode(encoding, "replace"), name, limit).text)
        span = Span(tidy(data.decode(encoding, "replace"), name, limit), at, at + 1)
        message = f"this is not {encoding.upper()} text: the file was saved in another encoding"
        raise SpecError(Diagnostic("bad-encoding", message, span, "save the file as UTF-8")) from None


def decode_sheet(data: bytes, name: str) -> Source:
    """As `decode`, but what is not Unicode is read as Windows-1252, in which spreadsheets save CSV."""
    try:
        return decode(data, name)
    except SpecError:
        if _encoding(data) != "utf-8" or data.startswith(codecs.BOM_UTF8):
            raise
        return tidy(data.decode("cp1252", "replace"), name)


def tidy(text: str, name: str, limit: int = limits.FILE_SIZE) -> Source:
    """The text with no byte-order mark, one kind of line end and one spelling of each accent."""
    if len(text) > limit:
        raise _too_large(name, limit)
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii():
        # A word at a time, since normalising a long run of accents takes quadratic time.
        text = re.sub(r"\S{1,200}", lambda word: unicodedata.normalize("NFC", word[0]), text)
    return Source(name, text)


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    zeros = tuple(byte == 0 for byte in data[:4])
    return {
        (False, True, False, True): "utf-16-le",
        (True, False, True, False): "utf-16-be",
        (False, True, True, True): "utf-32-le",
        (True, True, True, False): "utf-32-be",
    }.get(zeros, "utf-8")  # type: ignore[arg-type]


def _too_large(name: str, limit: int) -> SpecError:
    message = f"the file is larger than the limit of {limit:,} bytes"
    return SpecError(Diagnostic("limit", message, Span(Source(name, ""), 0, 0)))
