"""Whether a name spells a blocked word, however it is disguised.

Honest names hold blocked words by accident: `Anna Zimmer` across a space, and `Pomeroy` because an
`m` looks like `rn`. So a disguise is seen through most readily where the word stands by itself.
"""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from samedeal_server.base.look_alikes import NOT_ASCII, look_of

# In a pattern, these only come between words. Any other sign, as in `a$$`, must be in the name.
_PUNCTUATION = " \t-_.,;:'\"#/"
_SPELT_OUT = re.compile(r"(?<![^\W_])(?:[^\W_][\W_]+){3,}")  # As in `s.p.a.mmer`.
_LAST_NUMBER = re.compile(r"(?<=[^\W\d])(?=\d+$)")
# Pairs of what is written and what it may stand for.
_DISGUISES = ("Il",)
_DISGUISES_OF_A_WHOLE_WORD = (*_DISGUISES, "li", "rm", "nm")


class _Letters(NamedTuple):
    """The parts of a `Look` that are left without accents and whatever comes between words."""

    skeleton: str
    spelling: str
    edges: set[int]  # Where a word begins or ends.


class NamePattern:
    """A name in which `*` stands for any letters."""

    def __init__(self, text: str) -> None:
        text = unicodedata.normalize("NFKC", text)
        signs = (char for char in look_of(text).skeleton if not _is_letter(char))
        self._signs = frozenset(signs).difference(_PUNCTUATION, "*")
        parts = [_letters(part, self._signs) for part in text.split("*")]
        self._parts = parts if any(part.skeleton for part in parts) else []

    def matches(self, name: str) -> bool:
        return bool(self._parts) and any(map(self._fits, _readings(name, self._signs)))

    def _fits(self, name: _Letters) -> bool:
        if any(part.skeleton not in name.skeleton for part in self._parts):
            return False
        starts, size = [0], len(name.skeleton)
        for part in self._parts:
            ends = [at + len(part.skeleton) for at in starts if _is_at(part, name, at)]
            if not ends:
                return False
            starts = list(range(ends[0], size + 1))
        return size in ends


def _is_at(word: _Letters, name: _Letters, start: int) -> bool:
    if not word.skeleton:
        return True
    if not name.skeleton.startswith(word.skeleton, start):
        return False
    end = start + len(word.skeleton)
    written = name.spelling[start:end]
    if {start, end} <= name.edges:
        return _may_stand_for(written, word.spelling, _DISGUISES_OF_A_WHOLE_WORD)
    crosses_words = any(start < at < end and at - start not in word.edges for at in name.edges)
    # A part of a Russian word may look Latin, but then none of the name is.
    shares_a_script = _scripts(name) & _scripts(word)
    if crosses_words or not shares_a_script:
        return False
    return _may_stand_for(written, word.spelling, _DISGUISES)


def _may_stand_for(written: str, wanted: str, disguises: tuple[str, ...]) -> bool:
    """Their skeletons are equal, so only two different ASCII letters can tell them apart."""
    pairs = (mine + theirs.lower() for mine, theirs in zip(written, wanted, strict=True))
    return all(not p.isalpha() or p[0].lower() == p[1] or p in disguises for p in pairs)


def _scripts(text: _Letters) -> set[str]:
    return {"other" if char == NOT_ASCII else "latin" for char in text.spelling}


@lru_cache(maxsize=64)  # Every pattern asks about the same name.
def _readings(name: str, signs: frozenset[str]) -> tuple[_Letters, _Letters]:
    """The name as it is, and with the letters that it spells out joined up."""
    text = unicodedata.normalize("NFKC", name)
    joined = _SPELT_OUT.sub(lambda run: re.sub(r"[\W_]", "", run[0]), text)
    return _letters(text, signs), _letters(joined, signs)


def _letters(text: str, signs: frozenset[str]) -> _Letters:
    """A number at the end is a word of its own, so that the `1` of `Ana1990` is not an `l`."""
    skeleton = spelling = ""
    edges = {0}
    for shape, written in zip(*look_of(_LAST_NUMBER.sub(" ", text)), strict=True):
        if "\u0300" <= shape <= "\u036f":  # An accent.
            continue
        if _is_letter(shape) or shape in signs:
            skeleton, spelling = skeleton + shape, spelling + written
        else:
            edges.add(len(skeleton))
    return _Letters(skeleton, spelling, edges | {len(skeleton)})


def _is_letter(char: str) -> bool:
    """Digits count, and so do the marks with which some scripts write their vowels."""
    return unicodedata.category(char)[0] in "LMN"
