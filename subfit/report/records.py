"""Builds dataclasses from what JSON holds, and refuses values of the wrong type."""

from collections.abc import Callable
from dataclasses import is_dataclass
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

T = TypeVar("T")
Reader = Callable[[Any], Any]


def build(kind: type[T], value: Any) -> T:
    """Unknown keys are ignored, and missing ones take their defaults. Raises TypeError or ValueError."""
    return _reader(kind)(value)  # type: ignore[arg-type]


@cache
def _reader(kind: Any) -> Reader:
    origin, parts = get_origin(kind), get_args(kind)
    if isinstance(kind, type) and is_dataclass(kind):
        fields = {name: _reader(hint) for name, hint in get_type_hints(kind).items()}
        return lambda value: kind(
            **{name: fields[name](item) for name, item in _as(dict, value).items() if name in fields}
        )
    if origin in (Union, UnionType):
        [read] = [_reader(part) for part in parts if part is not NoneType]
        return lambda value: None if value is None else read(value)
    if origin is tuple:
        read = _reader(parts[0])
        return lambda value: tuple(map(read, _as(list, value)))
    if origin is dict:
        key, read = int if parts[0] is int else str, _reader(parts[1])
        return lambda value: {key(name): read(item) for name, item in _as(dict, value).items()}
    if kind is Path:
        return Path
    accepted = str if origin is Literal else {float: (int, float), Any: object}.get(kind, kind)
    return lambda value: _as(accepted, value)


def _as(kind: Any, value: Any) -> Any:
    if not isinstance(value, kind):
        raise TypeError(f"unexpected {type(value).__name__}")
    return value
