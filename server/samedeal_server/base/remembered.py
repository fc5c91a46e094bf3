"""Those who ask for the same thing share one answer, for as long as it holds."""

from collections.abc import Callable, Coroutine, Hashable
from functools import partial
from typing import Any, Generic, TypeAlias, TypeVar

from samedeal_server.base.shared_work import SharedWork

_Result = TypeVar("_Result")
_Work: TypeAlias = Callable[[], Coroutine[Any, Any, _Result]]


class Latest(Generic[_Result]):
    """It keeps the latest answer for each of the keys that were last asked about."""

    def __init__(self, most_keys: int) -> None:
        self._most_keys = most_keys
        self._answers: dict[Hashable, tuple[Hashable, _Result]] = {}

    def last(self, key: Hashable) -> _Result | None:
        """The latest answer, which may no longer hold."""
        return self._answers[key][1] if key in self._answers else None

    async def get(self, key: Hashable, version: Hashable, work: _Work[_Result]) -> _Result:
        """`version` must change whenever the answer may. It is read before the work is done."""
        known = self._answers.get(key)
        if known is None or known[0] != version:
            known = version, await work()
        self._answers.pop(key, None)
        self._answers[key] = known
        if len(self._answers) > self._most_keys:
            del self._answers[next(iter(self._answers))]
        return known[1]


class Remembered(Latest[_Result]):
    """Those who ask at once share the work too. So it must not use an asker's transaction."""

    def __init__(self, most_keys: int) -> None:
        super().__init__(most_keys)
        self._work = SharedWork[_Result]()

    async def get(self, key: Hashable, version: Hashable, work: _Work[_Result]) -> _Result:
        return await super().get(key, version, partial(self._work.run, (key, version), work))
