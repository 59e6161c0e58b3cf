"""Sets of strings by key, in a form that can be stored, and searched without being unpacked."""

from array import array
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import accumulate, chain

_END = "\0"  # which no text in Postgres can hold


class Packed:
    def __init__(self, keys: bytes, members: bytes, numbers: bytes) -> None:
        """`numbers` are the count of keys, where each key begins, where each set does, and the sets."""
        self.stored = keys, members, numbers
        self._keys, self._numbers = keys, memoryview(numbers).cast("I")
        self._count = self._numbers[0]
        self._key_starts = self._numbers[1:]
        self._set_starts = self._numbers[self._count + 2 :]

    @classmethod
    def of(cls, sets: Mapping[str, Collection[str]]) -> "Packed":
        keys, members = sorted(sets), list(set(chain.from_iterable(sets.values())))
        number_of = {member: number for number, member in enumerate(members)}
        numbers = array("I", [len(keys)])
        numbers.extend(accumulate((len(key.encode()) + 1 for key in keys), initial=0))
        numbers.extend(accumulate((len(sets[key]) for key in keys), initial=2 * len(keys) + 3))
        numbers.extend(number_of[member] for key in keys for member in sets[key])
        return cls(_joined(keys), _joined(members), numbers.tobytes())

    @classmethod
    def of_keys(cls, keys: Collection[str]) -> "Packed":
        return cls.of(dict.fromkeys(keys, ()))

    @cached_property
    def keys(self) -> list[str]:
        return _split(self._keys)

    @cached_property
    def _members(self) -> list[str]:
        return _split(self.stored[1])

    def __len__(self) -> int:
        return self._count

    def __contains__(self, key: str) -> bool:
        return self.has_begun(key + _END)

    def __getitem__(self, key: str) -> set[str]:
        """Empty for a key that it does not have."""
        return self.begun_by(key + _END)

    def count(self, key: str) -> int:
        """How many were stored under a key, without reading them."""
        return sum(map(len, self._sets(key + _END)))

    def has_begun(self, start: str) -> bool:
        """Whether any key begins so."""
        return next(self._places(start), None) is not None

    def begun_by(self, start: str) -> set[str]:
        """The members under all keys that begin so."""
        return self.members(chain.from_iterable(self._sets(start)))

    def numbers(self, key: str) -> set[int]:
        """Its members by number, which is far quicker for a large set."""
        return set(chain.from_iterable(self._sets(key + _END)))

    def members(self, numbers: Iterable[int]) -> set[str]:
        return {self._members[number] for number in numbers}

    def _sets(self, start: str) -> Iterator[memoryview]:
        starts = self._set_starts
        return (self._numbers[starts[place] : starts[place + 1]] for place in self._places(start))

    def _places(self, start: str) -> Iterator[int]:
        wanted = start.encode(errors="surrogatepass")
        place = bisect_left(range(self._count), wanted, key=self._key_at)
        while place < self._count and self._key_at(place).startswith(wanted):
            yield place
            place += 1

    def _key_at(self, place: int) -> bytes:
        return self._keys[self._key_starts[place] : self._key_starts[place + 1]]


def _joined(strings: list[str]) -> bytes:
    return _END.join([*strings, ""]).encode()


def _split(packed: bytes) -> list[str]:
    return packed.decode().split(_END)[:-1]
