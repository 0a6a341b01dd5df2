"""Write docs/components.md from the docstrings of the registered classes.

python scripts/components_page.py
"""

import ast
import re
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parent.parent
PAGE = ROOT / "docs" / "components.md"
INTRODUCTION = """\
# Components

<!-- Written by scripts/components_page.py from the classes' docstrings. -->

Name any of these as a `type` in a config, or import it alone. The `allennlp` command finds them by
itself; in Python, `import arabic_coref.plugin` registers them all.
[Reusing the parts](reuse.md) has examples.
"""
ARGUMENT = re.compile(r"^(\w+) : (.*)\n?((?: {4}.*\n?)*)", re.MULTILINE)


def registrations(module: ast.Module) -> list[tuple[str, str, ast.ClassDef]]:
    """The base class, the registered name and the definition of each component."""
    constants = {
        ast.unparse(node.targets[0]): node.value.value
        for node in module.body
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant)
    }
    found = []
    for node in module.body:
        for call in node.decorator_list if isinstance(node, ast.ClassDef) else []:
            if isinstance(call, ast.Call) and ast.unparse(call.func).endswith(".register"):
                name = constants.get(ast.unparse(call.args[0])) or call.args[0].value
                found.append((ast.unparse(call.func.value), name, node))
    return found


def section(name: str, module: str, definition: ast.ClassDef) -> str:
    summary, _, arguments = (ast.get_docstring(definition) or "").partition("# Parameters")
    text = f"### `{name}`\n\n`{module}.{definition.name}`\n\n{summary.strip()}\n"
    rows = [
        f"| `{argument}` | {kind} | {' '.join(meaning.split())} |\n"
        for argument, kind, meaning in ARGUMENT.findall(arguments)
        if argument != "vocab"
    ]
    return text + ("\n| argument | type | meaning |\n|---|---|---|\n" + "".join(rows)) * bool(rows)


def page() -> str:
    kinds = defaultdict(list)
    for path in sorted((ROOT / "arabic_coref").rglob("*.py")):
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        for kind, name, definition in registrations(ast.parse(path.read_text(encoding="utf-8"))):
            kinds[kind].append(section(name, module, definition))
    parts = (f"## {kind}\n\n" + "\n".join(sorted(kinds[kind])) for kind in sorted(kinds))
    return "\n".join([INTRODUCTION, *parts])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
