"""A program can import by name every type that the SDK hands it."""

import ast
import inspect
import sys
from typing import get_args, get_origin, get_type_hints

import samedeal_client


def own_classes(annotation):
    if get_origin(annotation) or isinstance(annotation, list):
        for part in get_args(annotation) or annotation:
            yield from own_classes(part)
    elif inspect.isclass(annotation) and annotation.__module__.startswith("samedeal_"):
        yield annotation


def attribute_types(owner):
    """Of the public attributes that `__init__` annotates, or copies from its parameters."""
    (definition,) = ast.parse(inspect.getsource(owner)).body
    for method in definition.body:
        if getattr(method, "name", None) != "__init__":
            continue
        names = vars(sys.modules[owner.__module__])
        parameters = get_type_hints(owner.__init__)
        for node in ast.walk(method):
            match node:
                case ast.AnnAssign(target=ast.Attribute(attr=name), annotation=annotation):
                    yield name, eval(ast.unparse(annotation), names)
                case ast.Assign(targets=[ast.Attribute(attr=name)], value=ast.Name(id=source)):
                    yield name, parameters.get(source)
                case ast.Assign(targets=[ast.Attribute(attr=name)], value=ast.Call(func=made)):
                    yield name, names.get(ast.unparse(made))


def handed_out(owner):
    members = get_type_hints(owner) | dict(attribute_types(owner))
    for name, member in inspect.getmembers(owner):
        function = member.fget if isinstance(member, property) else member
        if inspect.isfunction(function) or inspect.ismethod(function):
            members[name] = get_type_hints(function).get("return")
    for name, annotation in members.items():
        if not name.startswith("_"):
            yield from own_classes(annotation)


def test_every_type_that_a_public_member_returns_or_holds_is_exported():
    exported = [getattr(samedeal_client, name) for name in samedeal_client.__all__]
    classes = set(filter(inspect.isclass, exported))
    reached = {each for owner in classes for each in handed_out(owner)}
    assert {samedeal_client.TournamentView, samedeal_client.Review} <= reached
    assert reached - classes == set()


def test_the_exported_names_can_be_listed_and_no_others_appear():
    assert set(samedeal_client.__all__) <= set(dir(samedeal_client))
    assert not hasattr(samedeal_client, "Link")
