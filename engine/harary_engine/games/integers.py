"""Writing integers of any size: a tower's length can have thousands of digits."""

from decimal import Decimal
from typing import TypeVar

T = TypeVar("T")

# From here up, a JavaScript number no longer holds every integer.
LEAST_INEXACT = 2**53


def decimal_text(number: int) -> str:
    """`str(number)`, without Python's limit on the number of digits."""
    return str(Decimal(number))


def counted(number: int | str, noun: str) -> str:
    """Such as `1 move` and `2 moves`. The number may be as `json_safe` leaves it."""
    return f"{json_safe(number)} {noun}{'' if number == 1 else 's'}"


def json_safe(value: T) -> T | str:
    """An integer from 2^53 up as a decimal string; any other value as it is."""
    if isinstance(value, int) and abs(value) >= LEAST_INEXACT:
        return decimal_text(value)
    return value
