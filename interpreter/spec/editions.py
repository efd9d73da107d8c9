"""Finding the rules with which a record was made, when a shipped game has changed since."""

from contextlib import suppress

from interpreter.diagnostics import SpecError
from interpreter.spec.files import earlier_texts
from interpreter.spec.loader import Spec, spec_from


def edition_with(spec: Spec, hash: str | None) -> Spec:
    """The spec as it was when it had this hash, if only the shipped game that it is, or extends, has changed since.

    Otherwise the spec itself.
    """
    if hash not in (None, spec.hash):
        *house_rules, base = spec.sources
        for earlier in earlier_texts(base):
            with suppress(SpecError):  # a house rule may need a later edition than this
                if (found := spec_from(spec.reference, (*house_rules, earlier))).hash == hash:
                    return found
    return spec
