"""The ids of buttons. Posted buttons must work for ever, so an id's tag and fields never change.

An id is `bj1:`, a tag and the fields, as in `bj1:hint:1042:0`. It comes back from Discord untrusted, so
whoever acts on it checks it against the database.
"""

from collections.abc import Sequence
from typing import Annotated, Self

import msgspec

PREFIX = "bj1"

Number = Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]


class ButtonId(msgspec.Struct, array_like=True, forbid_unknown_fields=True):
    """Each kind of button is a subclass with its own tag, as in `class Hint(ButtonId, tag="hint")`."""

    @classmethod
    def tags(cls) -> Sequence[str]:
        """The tags by which this kind of button is known."""
        return [str(cls.__struct_config__.tag)]

    @classmethod
    def read(cls, custom_id: str) -> Self | None:
        """None if the id is malformed."""
        prefix, *fields = custom_id.split(":")
        try:
            return msgspec.convert(fields, cls, strict=False) if prefix == PREFIX else None
        except msgspec.ValidationError:
            return None

    @property
    def custom_id(self) -> str:
        """The id as it is sent to Discord."""
        return ":".join(map(str, [PREFIX, *msgspec.to_builtins(self)]))


def tag_of(custom_id: str) -> str:
    """The part of an id that says which kind of button it is."""
    return custom_id.partition(":")[2].partition(":")[0]
