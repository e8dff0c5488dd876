"""Calls one function and reports the outcome.

Forge pipes this text into `python -`, because a sandbox may hide Forge's own files, and appends
the call of `main`.
"""

import sys

# A json.py or inspect.py in the workspace must not stand in for the modules below.
sys.path[:] = [entry for entry in sys.path if entry]

import ast
import importlib
import importlib.machinery
import importlib.util
import inspect
import json
import math
import os
import reprlib
import traceback

MAX_EXACT_INTEGER = 2**53 - 1


class Unserializable(Exception):
    pass


class Refused(Exception):
    pass


class SourceLoader(importlib.machinery.SourceFileLoader):
    """Ignores cached bytecode, which misses an edit of equal size within one second."""

    def get_code(self, name):
        return self.source_to_code(self.get_data(self.path), self.path)


def main(text):
    request = json.loads(text)
    output = os.fdopen(os.dup(1), "w", encoding="utf-8")
    outcome = run(request)
    for stream in (sys.__stdout__, sys.__stderr__):
        if not stream.closed:
            stream.flush()
    output.write(request["marker"] + json.dumps(outcome, separators=(",", ":")) + "\n")
    output.flush()
    # Threads that the function left running must not hold up the answer.
    os._exit(0)


def run(request):
    phase = "import"
    try:
        module = load(request["path"], request["root"])
        function = select(module, request)
        phase = "setup"
        args = set_up(module, request["setup"]) if "setup" in request else json.loads(request["args"])
        phase = "call"
        value = settle(function(*args, **json.loads(request["kwargs"])))
    except Refused as error:
        return {"status": "refused", "message": str(error)}
    except BaseException as error:
        return {"status": "threw", "phase": phase, "error": describe_error(error)}
    return returned(value, request["limits"])


def load(path, root):
    """Imports the file under its package's name, so that relative imports work."""
    folder = os.path.dirname(path)
    top = folder
    while top != root and os.path.isfile(os.path.join(top, "__init__.py")):
        top = os.path.dirname(top)
    sys.path[:0] = [top, root]
    # A folder without __init__.py is a namespace package, unless an installed one has its name.
    if top == folder and is_namespace_package(os.path.relpath(folder, root), root):
        top = root
    names = os.path.splitext(os.path.relpath(path, top))[0].split(os.sep)
    if names[-1] == "__init__" and len(names) > 1:
        names.pop()
    name = ".".join(names)
    if len(names) > 1:
        importlib.import_module(".".join(names[:-1]))
    if getattr(sys.modules.get(name), "__file__", None) == path:
        return sys.modules[name]

    spec = importlib.util.spec_from_file_location(name, path, loader=SourceLoader(name, path))
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(name, module)
    spec.loader.exec_module(module)
    return module


def is_namespace_package(relative, root):
    names = relative.split(os.sep)
    if not all(name.isidentifier() for name in names) or names[0] in sys.modules:
        return False
    spec = importlib.util.find_spec(names[0])
    return spec is not None and os.path.join(root, names[0]) in (spec.submodule_search_locations or [])


def select(module, request):
    function = module
    for name in request["names"]:
        function = getattr(function, name, None)
    if not callable(function):
        raise Refused("it is not reachable from the module as a function")
    code = getattr(inspect.unwrap(function), "__code__", None)
    is_declaration = (
        code is not None
        and code.co_filename == request["path"]
        and request["start"]["line"] <= code.co_firstlineno <= request["end"]["line"]
    )
    if is_declaration or request["isVariable"]:
        return function
    raise Refused("the name holds another function, such as a later definition or a decorator's wrapper")


def set_up(module, source):
    tree = ast.parse("async def setup(): pass")
    tree.body[0].body = ast.parse(source, "<setup>").body or tree.body[0].body
    names = {**vars(module), "module": module}
    exec(compile(tree, "<setup>", "exec"), names)
    args = settle(names["setup"]())
    if not isinstance(args, (list, tuple)):
        raise TypeError("setup must return a list of arguments, not " + reprlib.repr(args))
    return args


event_loop = None


def settle(value):
    """Awaits on one loop, since what setup makes may be tied to it."""
    global event_loop
    if not inspect.isawaitable(value):
        return value
    import asyncio

    event_loop = event_loop or asyncio.new_event_loop()
    asyncio.set_event_loop(event_loop)
    return event_loop.run_until_complete(value)


def returned(value, limits):
    try:
        tagged = Tagger(limits).tag(value)
        text = json.dumps(tagged, separators=(",", ":"), ensure_ascii=False)
        if len(text.encode("utf-8", "replace")) > limits["bytes"]:
            raise Unserializable("it takes more than %d bytes" % limits["bytes"])
        return {"status": "returned", "value": tagged}
    except (Unserializable, ValueError) as error:
        return {"status": "unserializable", "message": str(error), "preview": reprlib.repr(value)[:320]}


class Tagger:
    def __init__(self, limits):
        self.limits = limits
        self.count = 0
        self.ancestors = []

    def tag(self, value):
        self.count += 1
        if self.count > self.limits["nodes"]:
            raise Unserializable("it has more than %d nodes" % self.limits["nodes"])
        if type(value) not in (list, tuple, set, frozenset, dict):
            return tag_scalar(value)
        if id(value) in self.ancestors:
            raise Unserializable("it holds a cycle")
        if len(self.ancestors) == self.limits["depth"]:
            raise Unserializable("it is nested deeper than %d" % self.limits["depth"])
        self.ancestors.append(id(value))
        if type(value) is dict:
            content = {"entries": [[self.key(key), self.tag(item)] for key, item in value.items()]}
        else:
            content = {"items": [self.tag(item) for item in value]}
        self.ancestors.pop()
        return {"type": type(value).__name__, **content}

    def key(self, key):
        return key if type(key) is str else self.tag(key)


def tag_scalar(value):
    kind = type(value)
    if value is None:
        return {"type": "null", "value": None}
    if kind is int and abs(value) > MAX_EXACT_INTEGER:
        return {"type": "bigint", "value": str(value)}
    if kind is float and not math.isfinite(value):
        return {"type": "float", "value": json.dumps(value)}
    if kind is float and repr(value) == "-0.0":
        return {"type": "float", "value": "-0"}
    if kind is bytes:
        return {"type": "bytes", "value": value.hex()}
    names = {bool: "boolean", int: "int", float: "float", str: "string"}
    if kind not in names:
        raise Unserializable("it holds an instance of " + kind.__name__)
    return {"type": names[kind], "value": value}


def describe_error(error):
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith(("<stdin>", "<frozen"))
    ]
    return {
        "name": type(error).__name__,
        "message": str(error)[:65536],
        "stack": "".join(traceback.format_list(frames)).rstrip()[-8192:],
    }
