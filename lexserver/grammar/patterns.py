"""The JLPT grammar patterns in data/grammar/."""

from dataclasses import dataclass

from lexserver import paths
from lexserver.cache import once
from lexserver.grammar.notation import Notation
from lexserver.tables import read_table

LEVELS = ("N5", "N4", "N3", "N2", "N1")
_FOLDER = paths.DATA / "grammar"


@dataclass(frozen=True, eq=False)
class Pattern:
    name: str  # 〜てもいい; no two patterns share one
    level: str
    notation: str
    explanation: str
    example: str
    counter_example: str  # looks like the pattern but is not; may be empty
    basic: bool  # a particle or ending that nearly every sentence has, such as を or ます


@once
def patterns() -> tuple[Pattern, ...]:
    """From N5 to N1, and within a level the most useful first."""
    return tuple(
        Pattern(level=level, basic=path.stem.endswith("basics"), **row)
        for level in LEVELS
        for path in sorted(_FOLDER.glob(f"{level.lower()}*.tsv"))
        for row in read_table(path)
    )


@once
def notation() -> Notation:
    return Notation(
        {row["name"]: row["notation"] for row in read_table(_FOLDER / "classes.tsv")},
        {row["written"]: row["also"].split() for row in read_table(_FOLDER / "spellings.tsv")},
    )
