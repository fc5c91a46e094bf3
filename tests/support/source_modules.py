"""Runs the browser's source modules in a page, which itself has only the bundle."""

import json
import re
import subprocess
from functools import cache
from pathlib import Path

WEB = Path(__file__).parents[2] / "client/web"


async def run_with_source(page, function, argument=None):
    """Like `page.evaluate`, but in `function`, `source["rules/games"]` is that module of src/.

    The modules are a copy of their own, and share no state with the page's.
    """
    names = tuple(sorted(set(re.findall(r'source\["(.+?)"\]', function))))
    script = f"(argument) => {{ {_bundle(names)}; return ({function})(argument); }}"
    return await page.evaluate(script, argument)


@cache
def _bundle(names):
    entry = "\n".join(f'export * as {json.dumps(name)} from "./{name}";' for name in names)
    esbuild = next((WEB / "node_modules/@esbuild").glob("*/bin/esbuild"))
    command = [esbuild, "--bundle", "--global-name=source", "--loader:.css=empty"]
    command += ["--target=es2022", "--jsx=automatic", "--jsx-import-source=preact"]
    return subprocess.check_output(command, input=entry, cwd=WEB / "src", encoding="utf-8")
