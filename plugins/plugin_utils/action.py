"""The base of every module's action plugin. It runs a task inside the worker when that changes nothing but its cost."""

from __future__ import annotations

import contextlib
import json
import os
from pathlib import Path
from typing import Any, ClassVar

from ansible.plugins.action import ActionBase
from ansible.utils.display import Display

from ..module_utils.core.arguments import without_nulls
from ..module_utils.core.errors import TaskError
from ..module_utils.core.module import Module
from ..module_utils.core.runtime import Runtime
from .in_process import run_in_process

display = Display()


class CloudAction(ActionBase):
    module: ClassVar[Module]
    _supports_async = True

    def __init_subclass__(cls, module: Module, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        cls.module = module
        # Ansible imports an action plugin before it forks, so every worker inherits the SDK.
        with contextlib.suppress(TaskError):
            module.cloud.load_libraries()

    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        super().run(tmp, task_vars)
        arguments = without_nulls(self.module.all_options(), self._task.args)
        environment: dict[str, Any] = {}
        self._compute_environment_string(environment)
        runtime = Runtime(
            {**os.environ, **{name: str(value) for name, value in environment.items()}},
            display.warning,
            check_mode=self._task.check_mode,
            diff=self._task.diff,
            directory=Path(self._loader.get_basedir()),
            progress=display.display,
        )
        return run_in_process(self.module, json.loads(json.dumps(arguments)), runtime, self._task.action)
