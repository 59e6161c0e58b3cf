"""Members of staff, and what each role may do."""

import unicodedata
from typing import Literal

from deskhand.core.errors import Forbidden
from deskhand.core.model import Record

Role = Literal["agent", "supervisor", "technician", "admin"]
Right = Literal["work", "serve", "decide", "administer"]

RIGHTS: dict[Role, tuple[Right, ...]] = {
    "technician": ("work",),  # report the jobs of a procedure, such as a repair
    "agent": ("work", "serve"),  # read about customers, answer them and ask on their behalf
    "supervisor": ("work", "serve", "decide"),
    "admin": ("work", "serve", "decide", "administer"),
}
# Of a name that has no account, on the word of the shop's own login or of the command line.
DEFAULT_ROLE: Role = "supervisor"


class Member(Record, frozen=True):
    name: str
    role: Role

    def may(self, right: Right) -> bool:
        return right in RIGHTS[self.role]

    def require(self, right: Right) -> None:
        if not self.may(right):
            roles = " or ".join(role for role, rights in RIGHTS.items() if right in rights)
            raise Forbidden(f"{self.name} has the role {self.role}, and this needs {roles}.")


def name_key(name: str) -> str:
    """One person has one account, however their name is typed."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
