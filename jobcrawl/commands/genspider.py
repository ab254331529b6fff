"""`scrapy genspider`, which here writes a platform's spider together with its test."""

import argparse
import keyword
import re
import shlex
import subprocess
from pathlib import Path
from string import Template

from scrapy.commands import genspider
from scrapy.exceptions import UsageError
from scrapy.utils.template import string_camelcase

from jobcrawl import platforms as plugins
from jobcrawl.domain.crawl.whitelist import named_host
from jobcrawl.domain.errors import InputError


class Command(genspider.Command):
    """In jobcrawl's own checkout the spider is built in. Anywhere else it is a plug-in."""

    def short_desc(self) -> str:
        return "Generate a platform's spider and its test"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.set_defaults(template="company")

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        if opts.list or opts.dump or len(args) != 2:
            super().run(args, opts)
            return
        try:
            self._generate(args[0], named_host(args[1]), opts)
        except (InputError, OSError) as error:
            raise UsageError(str(error), print_help=False) from None

    def _generate(self, name: str, host: str, opts: argparse.Namespace) -> None:
        if not re.fullmatch(plugins.NAME_PATTERN, name) or keyword.iskeyword(name):
            raise InputError(f"a name is no Python keyword and matches {plugins.NAME_PATTERN}")
        if not opts.force and name in (platform.name for platform in plugins.every()):
            raise InputError(f"there is a platform named {name} already")
        file = f"{opts.template.removesuffix('.tmpl')}.tmpl"
        template = Path(file) if Path(file).exists() else Path(self.templates_dir, file)
        if not template.exists():
            raise InputError(f"there is no template {opts.template}; --list shows them")

        beside = Path(self.templates_dir).with_name("beside")
        if Path("jobcrawl/spiders").is_dir() and Path("tests/sites").is_dir():
            module = f"jobcrawl.spiders.{name}"
            files = {f"tests/spiders/test_{name}.py": "test", f"tests/sites/{name}.py": "site"}
        else:
            module = f"jobcrawl_{name}"
            files = {f"test_{name}.py": "test"}
            if not Path("pyproject.toml").exists():
                files["pyproject.toml"] = "pyproject"
        templates = {Path(f"{module.replace('.', '/')}.py"): template}
        templates |= {Path(path): beside / f"{each}.tmpl" for path, each in files.items()}
        if not opts.force and (taken := next(filter(Path.exists, templates), None)):
            raise InputError(f"{taken} exists; --force overwrites it")

        values = {
            "name": name,
            "classname": f"{string_camelcase(name)}Spider",
            "import_path": module,
        }
        values |= {"domain": host, "domain_pattern": re.escape(host)}
        for path, source in templates.items():
            text = Template(source.read_text(encoding="utf-8")).substitute(values)
            path.write_text(text, encoding="utf-8")
            print(f"Created {path}")
        if list(files.values()) == ["test"]:
            print(f'Add to pyproject.toml, under [project.entry-points."{plugins.GROUP}"]:')
            print(f'{name} = "{module}:{values["classname"]}"')
        if opts.edit:
            assert self.settings
            editor = shlex.split(self.settings["EDITOR"])
            self.exitcode = subprocess.call([*editor, next(iter(templates))])
