"""Deciding by content whether a job's results still hold.

Snakemake goes by dates and by its own records, which miss an edited module, data copied in with
an old date, or a deleted .snakemake/. So each job ends by writing a stamp with the fingerprint of
its settings and code, and the ids of the jobs whose results it used. A job whose stamp no longer
holds is given an input newer than all its outputs.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from mixlab.layout import LOGS, WORKFLOW
from mixlab.workflow.fingerprint import code_digest, digest
from mixlab.workflow.stamps import SUFFIX, force_unless, is_current
from mixlab.workflow.step import Task

Wildcards = Mapping[str, str]


@dataclass(frozen=True)
class Stage:
    """What a rule needs to run the step of this name in each job's `folder`.

    `settings` is called with a job's wildcards. The step gets what it returns and no other config.
    `keeps` names files that must be there but, unlike outputs, are not wiped before a rerun.
    Two stages that leave the same files share a `step`, and one gives its own `script_name`.
    """

    step: str
    folder: str
    settings: Callable[..., dict[str, Any]]
    keeps: tuple[str, ...] = ()
    script_name: str | None = None
    _tasks: dict[str, Task] = field(default_factory=dict)

    @property
    def stamp(self) -> str:
        return f"{self.folder}/.{self.step}{SUFFIX}"

    @property
    def log(self) -> str:
        return f"{LOGS}{self.folder.removeprefix('results')}/{self.step}.log"

    @cached_property
    def script(self) -> Path:
        return WORKFLOW / "workflow_scripts" / "steps" / f"{self.script_name or self.step}.py"

    def files(self, *names: str) -> list[str]:
        return [f"{self.folder}/{name}" for name in names]

    def task(self, wildcards: Wildcards) -> Task:
        named = dict(wildcards.items())
        folder = self.folder.format(**named)
        if folder not in self._tasks:
            settings = self.settings(**named)
            fingerprint = digest([settings, code_digest(self.script)])
            stamp, log = Path(self.stamp.format(**named)), Path(self.log.format(**named))
            self._tasks[folder] = Task(Path(folder), settings, fingerprint, self.script, stamp, log)
        return self._tasks[folder]

    def if_outdated(self, wildcards: Wildcards) -> list[str]:
        task = self.task(wildcards)
        whole = all((task.folder / name).exists() for name in self.keeps)
        return force_unless(task.stamp, whole and is_current(task.stamp, task.fingerprint))
