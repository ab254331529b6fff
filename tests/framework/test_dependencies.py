import ast
import sys
import tomllib
from importlib.metadata import packages_distributions

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.world import ROOT

OURS = ("jobcrawl", "integrate")


def test_every_package_that_the_source_imports_is_declared_with_a_lower_bound():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    groups = (project["dependencies"], *project["optional-dependencies"].values())
    requirements = [Requirement(line) for group in groups for line in group]
    declared = {
        canonicalize_name(each.name) for each in requirements if ">=" in str(each.specifier)
    }
    imported = {
        name.partition(".")[0]
        for package in OURS
        for path in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        for name in _imported_by(node)
    }
    providers = packages_distributions()
    assert not [
        name
        for name in imported - sys.stdlib_module_names - set(OURS)
        if declared.isdisjoint(map(canonicalize_name, providers.get(name, [name])))
    ]


def _imported_by(node):
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    return [node.module] if isinstance(node, ast.ImportFrom) and not node.level else []
