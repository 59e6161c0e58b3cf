"""Knowing a product by its name, its short name or a misspelling."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import compress

from rapidfuzz import process
from rapidfuzz.distance import OSA

from deskhand.packs.store.products.kinds import KindIndex, Kinds
from deskhand.packs.store.products.lexicon import FLAGS, any_word, lexicon
from deskhand.packs.store.products.packed import Packed
from deskhand.sdk.text import HAN, normalise, unaccented

_TOKEN = re.compile(rf"[{HAN}]|[^\W_{HAN}]+")
# A word of three letters or more, or any two Chinese characters in a row.
_PART = re.compile(rf"(?=([{HAN}]{{2}}|(?<![^\W_{HAN}])[^\W_{HAN}]{{3,}}))")
_MOST_PARTS = 40
_COMMON = 2000  # a word of more names than this tells nothing, and is slow to look up
_LONGEST_NAME = 60  # in tokens, of which Chinese has one a character
_BREAK = re.compile(r"[,;:!?。、\n]|\. ")
_UNSOLD = ""  # in place of the id of a product that is known and not on sale


@dataclass(frozen=True)
class Named:
    product_id: str
    category: str
    names: Sequence[str]
    is_on_sale: bool = True
    is_imported: bool = False
    skus: Sequence[str] = ()
    options: Sequence[Mapping[str, object]] = ()


def key_of(name: str) -> str:
    """Without case, spaces or punctuation, so that "air-x" is "AirX"."""
    return "".join(_TOKEN.findall(name)).casefold()


def is_model_word(word: str) -> bool:
    """Shaped like "S10" or "BandPro", and so no ordinary word."""
    return bool(re.search(r"[a-z][A-Z]|[A-Za-z]\d", word))


class NameIndex:
    def __init__(self, parts: Mapping[str, Packed]) -> None:
        self.parts = parts
        self.categories = set(parts["categories"].keys)
        self.options = set(parts["options"].keys)
        self.shapes = set(parts["shapes"].keys)
        self.kinds = KindIndex(parts)
        self._punctuated = parts["punctuated"]
        self._whole = parts["whole"]
        self._partial = parts["partial"]
        self._by_word = parts["by_word"]
        self._model_words = parts["model_words"]

    @classmethod
    def of(
        cls, products: Iterable[Named], items: Iterable[str] = (), shapes: Collection[str] = ()
    ) -> "NameIndex":
        """`items` are the names on orders' lines, and `shapes` those of their numbers."""
        return cls({**_Names(products, items).packed(), "shapes": Packed.of_keys(shapes)})

    def sku_for(self, code: str) -> str | None:
        return min(self.parts["skus"][code.casefold()], default=None)

    def find(self, text: str) -> Iterator[tuple[int, int]]:
        """Where the text names products, longest names first."""
        tokens = list(_TOKEN.finditer(text))
        words = [self._respelled(token[0].casefold()) for token in tokens]
        first = 0
        while first < len(tokens):
            last = self._longest_from(first, tokens, words)
            if last is not None and not _is_ordinary(tokens[first : last + 1]):
                yield tokens[first].start(), tokens[last].end()
            first = (first if last is None else last) + 1

    def parts_in(self, text: str) -> dict[str, set[str]]:
        """Its words that names hold, such as "sencha" of "Sencha Tea", each with those products."""
        words = [word.casefold() for word in _PART.findall(text) if word.isalpha()]
        held = {}
        for word in list(dict.fromkeys(words))[:_MOST_PARTS]:
            counts = map(self._by_word.count, _TOKEN.findall(word))
            is_telling = word not in lexicon().ordinary and all(0 < n <= _COMMON for n in counts)
            if is_telling and (ids := self._holding(word) - {_UNSOLD}):
                held[word] = ids
        return held

    def resolve(self, name: str) -> list[str]:
        """The ids of the products that a name may mean: none, one, or several to ask about."""
        return sorted(self._meant(normalise(name)) - {_UNSOLD})

    def ids_of_kind(self, kind: str) -> list[str]:
        """The ids of the products of a kind, as the shop or the lexicon calls it."""
        synonyms = [w for w in lexicon().categories.get(kind, []) if w not in lexicon().loose]
        found = (self.kinds.holding(words) - {_UNSOLD} for words in [kind, *synonyms])
        return sorted(set().union(*found))

    def _meant(self, name: str) -> set[str]:
        bare = re.sub(
            r"^(?:the|a|an|my|your) ", "", _category_word().sub(" ", name).strip(), flags=FLAGS
        )
        keys = (key_of(name), key_of(bare))
        if exact := [ids for key in keys if (ids := self._whole[key] or self._partial[key])]:
            # A withdrawn "The Delta" must not hide a "Delta" that is on sale.
            return next((ids for ids in exact if ids != {_UNSOLD}), exact[0])
        return (
            self.kinds.holding(name)
            or self._holding(bare)  # "wool" is no slip for a product called "Tool"
            or self._misspelt(key_of(bare))
            or self._amid_chinese(bare)
            or self._begun(key_of(bare))
        )

    def _longest_from(
        self, first: int, tokens: Sequence[re.Match[str]], words: Sequence[str]
    ) -> int | None:
        key, longest, is_broken = "", None, False
        for last in range(first, min(first + _LONGEST_NAME, len(tokens))):
            gap = tokens[last].string[tokens[last - 1].end() : tokens[last].start()]
            is_broken = is_broken or bool(last > first and _BREAK.search(gap))
            key += words[last]
            if not any(
                one.has_begun(key) for one in (self._whole, self._partial, self._punctuated)
            ):
                break
            if key in self._punctuated if is_broken else key in self._whole or key in self._partial:
                longest = last
        return longest

    def _respelled(self, word: str) -> str:
        if len(word) < 5 or not word.isascii():
            return word
        return min(_nearest(word, self._model_words[_digits(word)]), default=word)

    def _misspelt(self, key: str) -> set[str]:
        for names in (self._whole, self._partial):
            if near := _nearest(key, names.keys) if len(key) >= 4 else []:
                return set().union(*(names[found] for found in near))
        return set()

    def _holding(self, name: str) -> set[str]:
        """Products whose names hold every word."""
        holding = [self._by_word[word.casefold()] for word in _TOKEN.findall(name)]
        return set.intersection(*holding) if holding else set()

    def _amid_chinese(self, name: str) -> set[str]:
        latin = re.sub(f"[{HAN}]+", " ", name).strip()
        return self._meant(latin) if latin and latin != name.strip() else set()

    def _begun(self, key: str) -> set[str]:
        return self._whole.begun_by(key) if len(key) >= 2 else set()


class _Names:
    """The index while it is built. Lists take far less memory than sets would."""

    def __init__(self, products: Iterable[Named], items: Iterable[str]) -> None:
        self._categories: set[str] = set()
        self._kinds = Kinds()
        self._skus: dict[str, tuple[str]] = {}
        self._options: set[str] = set()
        self._punctuated: set[str] = set()
        self._whole: dict[str, list[str]] = defaultdict(list)
        self._partial: dict[str, list[str]] = defaultdict(list)
        self._by_word: dict[str, list[str]] = defaultdict(list)
        self._model_words: dict[str, list[str]] = defaultdict(list)  # by their digits
        self._accented: list[Named] = []
        for product in products:
            self._add_product(product)
        known = set(self._whole)
        for item in items:
            names = [item, item.partition(" - ")[0]]  # platforms write "Title - Variant"
            if known.isdisjoint(map(key_of, names)):
                self._add_product(Named("", "", names, is_on_sale=False, is_imported=True))
        self._add_without_accents()

    def packed(self) -> dict[str, Packed]:
        return {
            "categories": Packed.of_keys(self._categories),
            "skus": Packed.of(self._skus),
            "options": Packed.of_keys(self._options),
            "punctuated": Packed.of_keys(self._punctuated),
            "whole": Packed.of(self._whole),
            "partial": Packed.of(self._partial),
            "by_word": Packed.of(self._by_word),
            "model_words": Packed.of({k: set(own) for k, own in self._model_words.items()}),
            **self._kinds.packed(),
        }

    def _add_without_accents(self) -> None:
        """As further names, since "thé" is not "the", and unless a "Rose" is sold beside the "Rosé"."""
        taken = set(self._whole) if self._accented else ()
        for product in self._accented:
            bare = (unaccented(normalise(name)) for name in product.names)
            if names := [name for name in bare if key_of(name) not in taken]:
                self._add_product(replace(product, names=names))

    def _add_product(self, product: Named) -> None:
        product_id = product.product_id if product.is_on_sale else _UNSOLD
        names = [normalise(name) for name in product.names]
        if any(not name.isascii() and unaccented(name) != name for name in names):
            self._accented.append(product)
        for name in names:
            self._add(name, product_id)
        if product.is_on_sale:
            self._categories.add(product.category)
        if not product.is_imported:
            return
        self._skus |= {sku.casefold(): (sku,) for sku in product.skus}
        options = [(key, str(value)) for own in product.options for key, value in own.items()]
        labelled = [f"{key.replace('_', ' ')}: {value}" for key, value in options]
        self._options |= {
            normalise(one).casefold() for one in [*labelled, *(v for _, v in options)]
        }
        if product.category not in lexicon().categories:
            colours = [value for key, value in options if key in ("color", "colour", "颜色")]
            self._kinds.add(product_id, product.category, names, colours)

    def _add(self, name: str, product_id: str) -> None:
        tokens = _TOKEN.findall(name)
        self._whole[key_of(name)].append(product_id)
        if len(tokens) > 2 and tokens[0] == "The":
            self._whole[key_of("".join(tokens[1:]))].append(product_id)
        if _BREAK.search(name):
            self._punctuated |= {key_of(name), key_of(name.removeprefix("The "))}
        is_model = [is_model_word(token) for token in tokens]
        short = _TOKEN.findall(_category_word().sub(" ", name)) if any(is_model) else []
        if any(map(is_model_word, short)):
            self._whole[key_of("".join(short))].append(product_id)
        model_words = {token.casefold() for token in compress(tokens, is_model)}
        for word in model_words:
            self._model_words[_digits(word)].append(word)
        for start, token in enumerate(tokens):
            self._by_word[token.casefold()].append(product_id)
            for end in range(start + 1, min(start + 5, len(tokens)) + 1) if model_words else ():
                part = "".join(tokens[start:end])
                if any(is_model[start:end]) and part.isascii():
                    self._partial[part.casefold()].append(product_id)


@cache
def _category_word() -> re.Pattern[str]:
    return any_word(*(word for words in lexicon().categories.values() for word in words))


def _is_ordinary(tokens: Sequence[re.Match[str]]) -> bool:
    """A product may be called "Single" or "500", but mostly those words mean something else."""
    words = [token[0] for token in tokens]
    is_capitalised = words[0].istitle() and tokens[0].start() > 0 and words != ["I"]
    return "".join(words).isdecimal() or (
        not is_capitalised and "".join(words).casefold() in lexicon().ordinary
    )


def _nearest(key: str, known: Collection[str]) -> list[str]:
    """A slip of a letter or two is forgiven. Digits must agree: an A16 is not an A15."""
    found = process.extract(
        key, known, scorer=OSA.distance, score_cutoff=1 + len(key) // 9, limit=None
    )
    close = [(distance, name) for name, distance, _ in found if _digits(name) == _digits(key)]
    return [name for distance, name in close if distance == close[0][0]]


def _digits(key: str) -> str:
    return re.sub(r"\D", "", key)
