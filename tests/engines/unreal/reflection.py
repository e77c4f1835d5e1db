"""Reads the reflected declarations of a header, as far as the plugin's own style needs."""

import re
from dataclasses import dataclass, field

ARGUMENTS = r"\((?P<specifiers>(?:[^()\"]|\"[^\"]*\"|\((?:[^()\"]|\"[^\"]*\")*\))*)\)"
TYPE = re.compile(
    rf"\b(?P<macro>UCLASS|USTRUCT|UENUM){ARGUMENTS}\s*(?:class|struct|enum class|enum)\s+(?:\w+_API\s+)?"
    r"(?P<name>\w+)\s*(?::\s*(?:public\s+)?(?P<base>\w+))?\s*\{(?P<body>.*?)^\};",
    re.S | re.M,
)
MEMBER = re.compile(rf"\b(?P<macro>UPROPERTY|UFUNCTION){ARGUMENTS}\s*(?P<declaration>[^;]*);")


@dataclass
class Member:
    macro: str
    specifiers: str
    declaration: str
    line: int
    has_comment: bool
    is_private: bool

    @property
    def head(self) -> list[str]:
        """The type and the name."""
        return re.split(r"[=(]", self.declaration)[0].strip().rsplit(None, 1)

    @property
    def name(self) -> str:
        return self.head[1]

    def has(self, pattern: str) -> bool:
        return bool(re.search(rf"\b(?:{pattern})\b", re.sub(r'"[^"]*"', "", self.specifiers)))


@dataclass
class Type:
    macro: str
    specifiers: str
    name: str
    base: str | None
    body: str
    line: int
    generated_body_line: int | None = None
    members: list[Member] = field(default_factory=list)


def without_comments(text: str) -> str:
    """Blanks comments but for a doc comment's mark, and keeps the line numbers."""

    def blank(match: re.Match[str]) -> str:
        found = match[0]
        return found if found[0] == '"' else "\n" * found.count("\n") + ("@" if found.startswith("/**") else "")

    return re.sub(r'"(?:[^"\\\n]|\\.)*"|//[^\n]*|/\*.*?\*/', blank, text, flags=re.S)


def read_types(header: str) -> list[Type]:
    text = without_comments(header)

    def line_at(position: int) -> int:
        return text.count("\n", 0, position) + 1

    types = []
    for match in TYPE.finditer(text):
        start, body = match.start("body"), match["body"]
        found = Type(match["macro"], match["specifiers"], match["name"], match["base"], body, line_at(match.start()))
        if opening := re.match(r"\s*GENERATED_BODY\(\)", body):
            found.generated_body_line = line_at(start + opening.end())
        for member in MEMBER.finditer(body):
            before = body[: member.start()]
            access = re.findall(r"^(public|protected|private):", before, re.M)
            found.members.append(
                Member(
                    member["macro"],
                    member["specifiers"],
                    " ".join(member["declaration"].split()),
                    line_at(start + member.start()),
                    has_comment=before.rstrip().endswith("@"),
                    is_private=access[-1] == "private" if access else found.macro == "UCLASS",
                )
            )
        types.append(found)
    return types
