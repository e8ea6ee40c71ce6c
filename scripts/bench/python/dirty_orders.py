"""What the plain scripts are told of the dirty table, and what tabsight and FreshData have to find out."""

import re

SPELLINGS = ["", "-", "?", "n/a", "null", "missing"]
INTEGERS = ["Order ID", "Quantity"]
FLOATS = ["Unit Price", "Weight (kg)"]
DATE = "OrderDate"
BOOLEAN = "Is Gift"


def snake_case(name: str) -> str:
    return re.sub(r"\W+", "_", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name)).strip("_").lower()
