"""Stored JSON with an explicit schema, so that renaming an attribute cannot change a file.

Enums are stored by value, and tuples and sets as lists. cattrs takes about 50 ms to import and is
loaded by the first call, so what every start reads uses `flat_plain` and `from_flat`.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar, get_origin

if TYPE_CHECKING:
    from cattrs import Converter

T = TypeVar("T")

_NAMES: dict[type, dict[str, str]] = {}
_VALUES: dict[type, tuple[Callable[[Any], Any], Callable[[Any], Any]]] = {}


def stored(same: str = "", /, **names: str) -> Callable[[type[T]], type[T]]:
    """Give each field of a dataclass its stored name: `@stored("id name", count="words")`.

    `same` lists those whose attribute has that name too; renaming one fails until it is given a
    keyword. A field that is added later needs a default, which older files then get.
    """
    names |= {name: name for name in same.split()}

    def register(cls: type[T]) -> type[T]:
        if not is_dataclass(cls) or set(names) != {f.name for f in fields(cls) if f.init}:
            raise TypeError(f"every field of {cls.__name__} needs one stored name")
        _NAMES[cls] = names
        return cls

    return register


def stored_as(cls: type[T], write: Callable[[T], Any], read: Callable[[Any], T]) -> None:
    """Store a class as one plain value: `stored_as(Text, lambda text: text.coded, Text)`."""
    _VALUES[cls] = (write, read)


def flat_plain(value: object) -> dict[str, Any]:
    """Like `to_plain` for a dataclass of scalars and StrEnums, without loading cattrs."""
    return {name: getattr(value, field) for field, name in _NAMES[type(value)].items()}


def from_flat(plain: Mapping[str, Any], cls: type[T]) -> T:
    """Reads what `flat_plain` wrote. Names that it does not know are passed over."""
    return cls(**{field: plain[name] for field, name in _NAMES[cls].items() if name in plain})


def to_plain(value: object, schema: Any = None) -> Any:
    """Lists, dictionaries and scalars. `schema` is a type, such as `list[Term]`."""
    return _converter().unstructure(value, schema)


def from_plain(plain: object, schema: type[T]) -> T:
    """Raises ValueError if the data does not fit the schema."""
    try:
        return _converter().structure(plain, schema)
    except (KeyError, TypeError, AttributeError, IndexError) as error:
        raise ValueError(f"not a stored {schema}") from error


def to_json(value: object, schema: Any = None) -> str:
    return json.dumps(to_plain(value, schema), ensure_ascii=False)


def from_json(text: str | bytes, schema: type[T]) -> T:
    return from_plain(json.loads(text), schema)


@cache
def _converter() -> "Converter":
    from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override
    from cattrs.preconf.json import make_converter

    converter = make_converter(detailed_validation=False)

    def has_schema(cls: Any) -> bool:
        return cls in _VALUES or is_dataclass(get_origin(cls) or cls)

    def renames(cls: Any) -> dict[str, Any]:
        if cls not in _NAMES:
            raise NotImplementedError(f"{cls} has no stored names")
        return {field: override(rename=name) for field, name in _NAMES[cls].items()}

    def writer(cls: Any) -> Callable[[Any], Any]:
        if cls in _VALUES:
            return _VALUES[cls][0]
        return make_dict_unstructure_fn(cls, converter, **renames(cls))

    def reader(cls: Any) -> Callable[[Any, Any], Any]:
        if cls in _VALUES:
            return lambda plain, _: _VALUES[cls][1](plain)
        return make_dict_structure_fn(cls, converter, **renames(cls))

    converter.register_unstructure_hook_factory(has_schema, writer)
    converter.register_structure_hook_factory(has_schema, reader)
    return converter
