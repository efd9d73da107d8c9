import pytest

from interpreter.ir.nodes import Break, Call, Function, Label, Pause, Register, Return, Set
from interpreter.ir.verifier import MalformedError, verify

R = Register("r")


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ([Return(R)], "never set"),
        ([Set(R, 2**63)], "not a word"),
        ([Break(Label())], "outside its block"),
        ([Call(R, Function("f", []), [1])], "called with 1 arguments"),
        ([Pause(2, []), Pause(1, [])], "not numbered in order"),
    ],
)
def test_a_malformed_function_is_refused(body, complaint):
    with pytest.raises(MalformedError, match=complaint):
        verify(Function("bad", [], body))
