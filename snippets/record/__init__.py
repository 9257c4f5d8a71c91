"""What a page's script uses to hand its values to the page."""

from snippets.record.numbers import percent, plain, rounded, scaled
from snippets.record.page import Page, Values
from snippets.record.steps import (
    Expression,
    Step,
    call,
    ceil,
    exp,
    floor,
    ln,
    maximum,
    mean,
    minimum,
    n,
    relu,
    sqrt,
    total,
)
from snippets.record.values import Blank, Claim, Code, Data, Output, Table, dims

__all__ = [
    "Blank",
    "Claim",
    "Code",
    "Data",
    "Expression",
    "Output",
    "Page",
    "Step",
    "Table",
    "Values",
    "call",
    "ceil",
    "dims",
    "exp",
    "floor",
    "ln",
    "maximum",
    "mean",
    "minimum",
    "n",
    "percent",
    "plain",
    "relu",
    "rounded",
    "scaled",
    "sqrt",
    "total",
]
