"""Lists what programs may rely on. Run this file at a release, to write its interface.txt."""

import argparse
import asyncio
import dataclasses
import inspect
import sys

from fastmcp import Client

import indicator_server
import workshop as w
from workshop_kit import actions, schemas
from workshop_kit.commands.cli import build_parser


def parameters(name, function):
    """A line for each way to pass each parameter, and for each one that may be left out."""
    for position, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.kind in (parameter.VAR_KEYWORD, parameter.VAR_POSITIONAL):
            yield f"{name} takes {parameter.kind.description} arguments"
            continue
        yield f"{name} takes {parameter.name}"
        if parameter.kind != parameter.KEYWORD_ONLY:
            yield f"{name} takes {parameter.name} at {position}"
        if parameter.default is not parameter.empty:
            yield f"{name} may omit {parameter.name}"


def python_names():
    for name in dir(w):
        thing = getattr(w, name)
        yield f"w.{name}"
        if hasattr(thing, "args_schema"):
            yield from (f"w.{name} takes {argument}" for argument in thing.args)
        elif hasattr(thing, "model_fields"):
            yield from (f"w.{name} has {field}" for field in thing.model_fields)
        elif callable(thing) and not (inspect.isclass(thing) and issubclass(thing, Exception)):
            yield from parameters(f"w.{name}", thing)
    for module in (actions, schemas):
        for name, thing in vars(module).items():
            is_ours = getattr(thing, "__module__", "").endswith(("actions", "schemas"))
            if is_ours and not name.startswith("_"):
                yield f"{module.__name__}.{name}"


def flags(parser, command="workshop"):
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, subparser in action.choices.items():
                yield from flags(subparser, f"{command} {name}")
        else:
            yield from (f"{command} {flag}" for flag in action.option_strings or [action.dest])


async def mcp_tools():
    async with Client(indicator_server.mcp) as client:
        lines = [f"mcp resource {resource.uri}" for resource in await client.list_resources()]
        for tool in await client.list_tools():
            lines.append(f"mcp {tool.name}")
            lines += [f"mcp {tool.name} takes {name}" for name in tool.input_schema["properties"]]
    return lines


def answer_keys():
    answer = w.ask(w.MAIN_QUESTION)
    for name in {*dir(answer), *(field.name for field in dataclasses.fields(answer))}:
        if not name.startswith("_"):
            yield f"answer.{name}"
    for key, value in answer.as_dict().items():
        yield f"ask --json {key}"
        inner = value[0] if isinstance(value, list) and value else value
        if isinstance(inner, dict):
            yield from (f"ask --json {key}.{name}" for name in inner)


def interface():
    return {*python_names(), *flags(build_parser()), *asyncio.run(mcp_tools()), *answer_keys()}


if __name__ == "__main__":
    sys.stdout.write("".join(f"{line}\n" for line in sorted(interface())))
