"""What a declaration can say. The files in declared/ are written in these terms, and those in targets/ read them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum, IntEnum

from conditions import Condition, all_of
from kinds import Choice, Kind, ListOf, Maybe, Named, Number, Value

RUST_KEYWORDS = "as in if fn for let mod ref use else enum impl loop move match while".split()


class Affects(IntEnum):
    """What an edit of a setting may change. Each includes those before it, and decides which caches are dropped."""

    NOTHING = 0  # The setting is free text.
    LOOK = 1  # It picks an asset, or is passed on to the engine.
    PLACEMENT = 2  # It decides which pieces or stretches there are, but not the form of those that stay.
    SHAPE = 3  # It may move a vertex of a piece that stays.


class Heading(Enum):
    """The groups of both inspectors, in their order."""

    TOP = ""
    MESH = "Mesh"
    SURFACE = "Surface"
    RINGS = "Rings"
    PLACEMENT = "Placement"
    SECTIONS = "Sections"
    TRANSFORM = "Transform"
    SCALE = "Scale"
    TAPER = "Taper"
    OFFSET = "Offset"
    ROTATION = "Rotation"
    RULE = "Rule"
    ZONES = "Zones and Channels"
    GROUND = "Ground"
    LINK = "Link"
    TEXTURE = "Texture"
    OPACITY = "Opacity"
    RANDOMNESS = "Randomness"
    MATERIALS = "Materials"
    COLLISION = "Collision"
    RENDERING = "Rendering"
    OTHER_SPLINES = "Other Splines"
    CURVE = "Curve"
    ADVANCED = "Advanced"


@dataclass(frozen=True)
class When:
    """When a setting applies. Otherwise inspectors hide it, and a value that was given gets `setting_ignored`."""

    condition: Condition
    # These two complete "It is only …" and tell the user what to do instead.
    only: str
    instead: str
    # The condition may hold for only some parts of a vector or a rotation.
    parts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Part:
    """A struct of the core's that gathers some of a table's settings. No other target shows it."""

    field: str
    type: str
    help: str


@dataclass(frozen=True)
class Godot:
    """Where a setting differs in Godot."""

    name: str = ""
    # This ends the tooltip, in Godot's BBCode.
    note: str = ""
    # These two are C++, for the kind of property and the member that it is read into.
    kind: str = ""
    field: str = ""
    # The add-on supplies the setting, or gives it properties by hand.
    by_hand: bool = False


@dataclass(frozen=True)
class Unreal:
    """Where a setting differs in Unreal."""

    name: str = ""
    # This ends the tooltip.
    note: str = ""
    type: str = ""
    # A nested table is on while the flag of this name is.
    flag: str = ""
    is_hidden: bool = False
    # The plugin supplies the setting, or gives it properties by hand.
    by_hand: bool = False


@dataclass(frozen=True)
class UnrealOnly:
    """A property that the library has no setting for. One without a heading is saved, but not shown."""

    type: str
    name: str
    help: str
    heading: Heading | None = None
    default: str = ""
    meta: str = ""


@dataclass(frozen=True)
class Setting:
    name: str
    kind: Kind
    # This is the comment in the header, both editors' tooltip, and the meaning in the schemas and the manual.
    help: str
    heading: Heading = Heading.TOP
    _: KW_ONLY
    # Without one, the default is the kind's own: zero, one for a scale, or a choice's first option.
    default: Value = None
    # Files and saved levels of format 1, and C structs that lack the field, have this in place of the default.
    format_1: Value = None
    affects: Affects = Affects.SHAPE
    when: tuple[When, ...] = ()
    part: Part | None = None
    # A file must give it, or else a written file always has it.
    is_required: bool = False
    is_always_written: bool = False
    # These are its names where they differ. A nested table with an empty key has its keys in its owner's.
    key: str | None = None
    core: str = ""
    c: str = ""
    godot: Godot = Godot()
    unreal: Unreal = Unreal()
    # Files have no key for it, or hand-written code reads its key.
    has_no_key: bool = False
    is_read_by_hand: bool = False
    # The manual gives this as its default, if the value does not say enough.
    default_text: str = ""
    # The test of all settings tries this value, in place of one that it makes up from the kind.
    sample: Value = None

    def __post_init__(self) -> None:
        """Refuses what a target would get wrong without a word."""
        kind, default = self.kind, self.default
        assert (self.core or self.name) not in RUST_KEYWORDS, f"{self.name} needs other names in `core` and `c`"
        assert not isinstance(kind, Maybe) or default is None, f"{self.name} is optional, so its default is none"
        is_zero = self.format_1 is None or self.format_1 == kind.default()
        assert is_zero, f"{self.name} must mean its old behaviour at zero"
        if isinstance(kind, Number):
            value = self.default_value
            assert isinstance(value, int | float) and kind.least <= value <= kind.most, f"{self.name} needs a default"

    @property
    def toml_key(self) -> str:
        return self.name if self.key is None else self.key

    @property
    def c_name(self) -> str:
        return self.c or self.name

    @property
    def core_path(self) -> str:
        return (f"{self.part.field}." if self.part else "") + (self.core or self.name)

    @property
    def default_value(self) -> Value:
        return self.kind.default() if self.default is None else self.default

    @property
    def table(self) -> Table | None:
        """Gives the table that the setting nests, unless it is a list or a plain value."""
        kind = self.kind.inner if isinstance(self.kind, Maybe) else self.kind
        return kind if isinstance(kind, Table) else None

    def shown_when(self, part: str = "") -> Condition:
        """Says when inspectors show the setting, or one part of it."""
        whens = [when for when in self.when if not when.condition.mentions(self.name)]
        return all_of([when.condition for when in whens if not when.parts or part in when.parts])

    @property
    def full_help(self) -> str:
        """Gives the help, and when the setting applies."""
        whole = [when.only for when in self.when if not when.parts and not when.condition.mentions(self.name)]
        sentences = [self.help, *([f"It is only {', and only '.join(whole)}."] if whole else [])]
        for when in (when for when in self.when if when.parts):
            sentences.append(f"Its {' and '.join(when.parts)} {'are' if when.parts[1:] else 'is'} only {when.only}.")
        return " ".join(sentences)


class Struct(Enum):
    """What a table is in C. The host layer and Unreal have a struct wherever C has one."""

    SIZED = "It starts with its size, and may grow."
    FROZEN = "It never changes, and lists of it are packed."
    INLINE = "Its settings are fields of its owner's struct."
    NONE = "Only files have it."


@dataclass(frozen=True)
class GodotClass:
    """A resource of the add-on's."""

    # This is the C++ struct that it is read into. By default it is the host layer's.
    settings: str = ""
    name: str = ""
    note: str = ""
    # An overload of add_godot_settings() adds properties by hand.
    has_own_settings: bool = False
    # These facts are the same for every resource of the class, so its inspector knows them.
    facts: tuple[tuple[str, bool], ...] = ()


@dataclass(frozen=True, eq=False)
class Table(Kind):
    name: str
    help: str
    # Files are written in this order, and inspectors keep it within each heading.
    settings: list[Setting]
    _: KW_ONLY
    struct: Struct = Struct.SIZED
    # This was the struct's last field in the release that brought it. It never changes.
    first_end: str = ""
    # These keys are no settings. Hand-written code reads them, and the schemas and the manual list them.
    file_keys: list[Setting] = field(default_factory=list)
    # A file may give one of these in place of the table. Its `Form` is then written by hand.
    short_forms: tuple[Kind, ...] = ()
    # In a file, `false` takes all of it back to its defaults.
    can_be_off: bool = False
    # An optional table is there while this setting is given, in editors and wherever its keys are its owner's.
    switch: str = ""
    # In a file, `true` and `false` turn an optional table on and off. A table with a `switch` takes those too.
    is_switched: bool = False
    # A hand-written `check_across` holds the rules that concern several settings.
    has_cross_checks: bool = False
    # The core's type, and its conversions to C and to TOML, are written by hand.
    is_core_by_hand: bool = False
    # Without a class, its settings are properties of its owner's class.
    godot: GodotClass | None = None
    unreal_only: list[UnrealOnly] = field(default_factory=list)

    def __getitem__(self, name: str) -> Setting:
        return next(setting for setting in self.settings if setting.name == name)

    @property
    def takes_flag(self) -> bool:
        return self.is_switched or bool(self.switch)

    def walk(self, enters: Callable[[Setting, Table], bool]) -> Iterator[tuple[Setting, ...]]:
        """Gives the path to each setting. Nested tables that it `enters` stand for their own settings."""
        for setting in self.settings:
            if setting.table and enters(setting, setting.table):
                yield from ((setting, *rest) for rest in setting.table.walk(enters))
            else:
                yield (setting,)

    def c_settings(self) -> Iterator[tuple[Setting, ...]]:
        return self.walk(lambda _, table: table.struct is Struct.INLINE)

    def keys(self) -> Iterator[tuple[Setting, ...]]:
        """Gives the path to each setting that has a key in this very table of a file."""
        return (path for path in self.walk(lambda setting, _: setting.key == "") if not path[-1].has_no_key)

    def all_keys(self) -> list[Setting]:
        return [path[-1] for path in self.keys()] + self.file_keys


def innermost(kind: Kind) -> Kind:
    return innermost(kind.inner) if isinstance(kind, ListOf | Maybe | Named) else kind


def tables_under(*roots: Table) -> list[Table]:
    """Lists the roots and all that they nest, each once and after those that it needs."""
    found: dict[Table, None] = {}
    for root in roots:
        nested = [kind for setting in root.settings if isinstance(kind := innermost(setting.kind), Table)]
        found |= dict.fromkeys([*tables_under(*nested), root])
    return list(found)


def choices_in(tables: list[Table]) -> list[Choice]:
    kinds = (innermost(setting.kind) for table in tables for setting in table.settings)
    return list(dict.fromkeys(kind for kind in kinds if isinstance(kind, Choice)))
