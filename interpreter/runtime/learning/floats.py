"""Functions of floats. They use only IEEE 754 arithmetic, so a seed trains the same player on every machine."""

from typing import Final

from interpreter.runtime.subset import as_float, native, word

_LN_2: Final = 0.6931472
_BIAS, _MANTISSA = 127, 23


@native
def exp(x: float) -> float:
    """For x <= 0, to about five digits: 2 to the whole part of x / ln 2, times a Taylor polynomial of the rest."""
    x = max(x, -40.0)
    whole = int(x / _LN_2 - 0.5)
    x -= float(whole) * _LN_2
    return as_float(whole + _BIAS << _MANTISSA) * (1.0 + x * (1.0 + x * (0.5 + x * (0.1666667 + x * 0.0416667))))


@native
def log(x: float) -> float:
    """For x > 0: the exponent, and the series of artanh for the mantissa."""
    exponent = (word(x) >> _MANTISSA) - _BIAS
    mantissa = as_float(word(x) - (exponent << _MANTISSA))
    z = (mantissa - 1.0) / (mantissa + 1.0)
    return float(exponent) * _LN_2 + 2.0 * z * (1.0 + z * z * (0.3333333 + z * z * (0.2 + z * z * 0.1428571)))
