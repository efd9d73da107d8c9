"""Comments that silence a warning: `# check: ignore[code, code]`, on its line or alone on the line above."""

import re

from interpreter.diagnostics import Diagnostic

_COMMENT = re.compile(r"(?:^|\s)# *check: *ignore(?: *\[([^\]]*)\]|\s*$)")


def is_silenced(found: Diagnostic) -> bool:
    """Whether the author has said that this is meant. A comment without codes silences any warning."""
    if found.severity != "warning":
        return False
    source, line = found.span.source, found.span.line
    lines = [source.line_text(line)]
    if line > 1 and source.line_text(line - 1).lstrip().startswith("#"):
        lines.append(source.line_text(line - 1))
    comments = filter(None, map(_COMMENT.search, lines))
    return any(comment[1] is None or found.code in comment[1].replace(",", " ").split() for comment in comments)
