"""Positions and messages, for every layer.

Takes a place in a file and what is wrong there; gives a message that is safe to print. Imports no other layer.
"""

from interpreter.diagnostics.messages import Diagnostic, Severity, SpecError, render
from interpreter.diagnostics.positions import Source, Span
from interpreter.diagnostics.wording import counted, listing, offer, printable, suggest

__all__ = [
    "Diagnostic",
    "Severity",
    "Source",
    "Span",
    "SpecError",
    "counted",
    "listing",
    "offer",
    "printable",
    "render",
    "suggest",
]
