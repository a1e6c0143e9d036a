"""The public surface, one fact a line. Run this file to add what is new to the snapshot."""

import dataclasses
import inspect
from pathlib import Path

import typer

import kibitz
from kibitz import models
from kibitz.cli.main import app
from kibitz.web.app import create_app

SNAPSHOT = Path(__file__).parent / "released" / "public-surface.txt"


def arguments(name, function):
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    yield f"{name} needs ({', '.join(p.name for p in parameters if p.default is p.empty)})"
    for place, parameter in enumerate(parameters):
        where = "by name" if parameter.kind is parameter.KEYWORD_ONLY else f"at {place}"
        default = "" if parameter.default is parameter.empty else f" = {parameter.default!r}"
        yield f"{name} takes {parameter.name} {where}{default}"


def python_surface():
    for name in kibitz.__all__:
        member = getattr(kibitz, name)
        if not inspect.isclass(member):
            yield from arguments(name, member)
            continue
        yield from (f"{name} is a {base.__name__}" for base in member.__mro__[1:])
        fields = [field.name for field in dataclasses.fields(member)] if dataclasses.is_dataclass(member) else []
        for attribute in (attribute for attribute in {*fields, *vars(member)} if not attribute.startswith("_")):
            yield f"{name} has {attribute}"
            if inspect.isroutine(getattr(member, attribute, None)):
                yield from arguments(f"{name}.{attribute}", getattr(member, attribute))


def models_surface():
    """The models inherit working parts too, so what is public is listed here, as in docs/models.md."""
    table = kibitz.Position.deal("quartex")
    parts = {
        models.GroupingModel("1|2"): ("score", "joins", "groups", "singles"),
        models.PlanModel(table, tiles=1): ("score", "laid", "covered", "completed", "graph"),
        models.FillModel("1x1"): ("laid", "shows", "graph"),
    }
    for name in models.__all__:
        yield from arguments(f"models.{name}", getattr(models, name))
    for model, own in parts.items():
        name = f"models.{type(model).__name__}"
        yield from (f"{name} has {part}" for part in ("model", *own) if hasattr(model, part))
        for method in ("solve", "value", "export"):
            yield from arguments(f"{name}.{method}", getattr(model, method))


def surface():
    facts = {*python_surface(), *models_surface()}
    for name, command in typer.main.get_command(app).commands.items():
        facts |= {f"kibitz {name} {option}" for parameter in command.params for option in parameter.opts}
        facts.add(f"kibitz {name} needs ({', '.join(p.name for p in command.params if p.required)})")
    return facts | {f"POST {path}" for path in create_app().openapi()["paths"]}


def released():
    return set(SNAPSHOT.read_text().splitlines())


if __name__ == "__main__":
    SNAPSHOT.write_text("".join(f"{fact}\n" for fact in sorted(released() | surface())))
