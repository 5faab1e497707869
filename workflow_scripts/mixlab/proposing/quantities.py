"""What a header says was measured, apart from how."""

import re

from mixlab.proposing.vocabulary import words

SPREAD = r"std|sd|stdev|dev|deviation|standard|cov|cv|variance|measurements|replicates"
PLACEHOLDERS = {"x", "v", "var", "col", "column", "feature"}
_QUALIFIER = (
    rf"{SPREAD}|mean|avg|average|median|min|max|error|range|log|ln|sqrt|predicted|pred|calc"
    r"|measured|exp|test|rep|specimen|sample|cube|cylinder|number|no|n|of|at|days?|d|weeks?"
    r"|st|nd|rd|th|months?|years?|天|#|\d+"
)


def quantity_of(name: str) -> set[str]:
    """The header's words, less those for when, how often or on which cube."""
    return {word for word in words(name).split() if not re.fullmatch(_QUALIFIER, word)}
