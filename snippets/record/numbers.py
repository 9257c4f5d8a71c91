"""How a number is printed. The script decides, so both languages print the same digits."""

import math
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import SupportsFloat

DEFAULT_PLACES = 3
MOST_EXACT_PLACES = 4
UNITS = {"thousand": 1e3, "million": 1e6, "billion": 1e9, "KB": 1e3, "MB": 1e6, "GB": 1e9}


@dataclass(frozen=True)
class Number:
    value: float
    text: str
    unit: str = ""

    @property
    def is_exact(self) -> bool:
        """Whether the printed digits are the whole value, float32 noise aside."""
        printed = float(self.text.rstrip("%").replace(",", "").replace("−", "-"))
        scale = 0.01 if self.text.endswith("%") else UNITS.get(self.unit, 1)
        return math.isclose(printed * scale, self.value, rel_tol=2e-7, abs_tol=1e-7)

    @property
    def tex(self) -> str:
        return self.text.replace(",", "{,}").replace("−", "-").replace("%", r"\%")


def rounded(value: SupportsFloat, places: int | None = None) -> Number:
    """`places` decimals; by default the exact value if it is short, and otherwise three."""
    value = float(value)
    if not math.isfinite(value):
        raise ValueError(f"{value} has no digits to print; record it as Code('{value}')")
    if places is not None:
        # Halves round up, as they do on paper.
        digits = Decimal(f"{value:.10f}").quantize(Decimal(10) ** -places, ROUND_HALF_UP)
        return Number(value, f"{digits + 0:,f}".replace("-", "−"))
    short = (rounded(value, places) for places in range(MOST_EXACT_PLACES + 1))
    number = next((each for each in short if each.is_exact), rounded(value, DEFAULT_PLACES))
    if not number.is_exact and abs(value) < 0.5 * 10**-DEFAULT_PLACES:
        raise ValueError(f"{value} would print as zero; give it more places with rounded()")
    return number


def percent(share: SupportsFloat, places: int = 0) -> Number:
    return Number(float(share), rounded(100 * float(share), places).text + "%")


def scaled(value: SupportsFloat, unit: str, places: int = 0) -> Number:
    """In millions, megabytes or the like. The page must write that unit after it."""
    return Number(float(value), rounded(float(value) / UNITS[unit], places).text, unit)


def plain(value: SupportsFloat) -> Number:
    """As Python writes it, for years, pixel coordinates and the likes of 1e-07."""
    return Number(float(value), f"{float(value):.10g}".replace("-", "−", float(value) < 0))
