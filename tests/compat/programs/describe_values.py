"""Prints, as JSON, what only an import can tell about each of the dotted names in the arguments.

griffe reads the source, so it cannot see a lazy import fail, or the value of a named default.
"""

import enum
import inspect
import json
import sys
from importlib import import_module


def function_facts(name, function):
    yield f"whether {name} is async", inspect.iscoroutinefunction(function)
    for each in inspect.signature(function).parameters.values():
        if each.default is not each.empty:
            yield f"the default of {name}({each.name})", repr(each.default)


def class_facts(name, cls):
    for base in cls.__mro__:
        if base.__module__ == "builtins":
            yield f"the base {base.__name__} of {name}", True
    if issubclass(cls, enum.Enum):
        yield from ((f"the value of {name}.{each.name}", each.value) for each in cls)
        return
    if issubclass(cls, tuple):
        # Programs unpack a named tuple, so even a new field would break them.
        yield f"the field list of {name}", cls._fields
    methods = dict(inspect.getmembers(cls, inspect.isfunction))
    public = [each for each in methods if not each.startswith("_")]
    if getattr(cls, "_is_protocol", False):
        # Programs implement a protocol, so even a new method would break them.
        yield f"the method list of {name}", public
    elif "__init__" in methods:
        public.append("__init__")
    for each in public:
        yield from function_facts(f"{name}.{each}", methods[each])


def facts(name):
    module, _, attribute = name.rpartition(".")
    try:
        value = getattr(import_module(module), attribute)
    except (ImportError, AttributeError):
        return
    yield f"the import of {name}", True
    if inspect.isclass(value):
        yield from class_facts(name, value)
    elif callable(value):
        yield from function_facts(name, value)
    else:
        yield f"the value of {name}", repr(value)


print(json.dumps({fact: value for name in sys.argv[1:] for fact, value in facts(name)}))
