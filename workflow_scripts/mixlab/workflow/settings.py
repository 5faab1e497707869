"""A job's settings, in the two forms by which Snakemake notices that they have changed."""

import json
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from pydantic_core import to_jsonable_python

from mixlab.files import digest
from mixlab.layout import STATE
from mixlab.workflow.fingerprint import SCRIPTS, code_digest


class Settings(dict[str, Any]):
    """A script's arguments. Snakemake compares params by `repr`, which here is a fingerprint.

    That covers the arguments in any order of keys, the script's code, and `depends_on`: what
    else the results depend on, such as the settings of the jobs before.
    """

    def __init__(self, depends_on: Iterable[Any] = (), **arguments: Any) -> None:
        super().__init__(arguments)
        self.depends_on = [repr(x) if isinstance(x, Settings) else x for x in depends_on]
        self.text = self.file = ""

    def __repr__(self) -> str:
        return digest(self.text)


def canonical(content: Any) -> str:
    return json.dumps(to_jsonable_python(content), sort_keys=True)


def settings_of(rule: str) -> Callable[[Callable[..., Settings]], Callable[..., Settings]]:
    """Marks the method that gives a rule's settings, from its wildcards' values in order."""

    def decorate(method: Callable[..., Settings]) -> Callable[..., Settings]:
        @cache
        def of_job(plan: Any, *wildcards: str) -> Settings:
            settings, code = method(plan, *wildcards), code_digest(SCRIPTS / f"{rule}.py")
            settings.text = canonical({**settings, "code": code, "depends_on": settings.depends_on})
            # Alone in its folder: Snakemake lists a folder once, and misses files written later.
            settings.file = f"{STATE}/settings/{'.'.join([rule, *wildcards])}/settings.json"
            return settings

        return lambda plan, *wildcards: of_job(plan, *map(str, wildcards))

    return decorate
