"""An Ansible callback that appends each task's result, and each recap, to a file of JSON lines."""

from __future__ import annotations

import json

from ansible.plugins.callback import CallbackBase

DOCUMENTATION = """
name: recorder
short_description: Records results for the tests
description: Appends one line of JSON for each result and for each recap.
options:
  path:
    description: The file to append to.
    required: true
    env: [{name: RECORDER_PATH}]
    ini: [{section: recorder, key: path}]
"""


class CallbackModule(CallbackBase):
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "aggregate"
    CALLBACK_NAME = "recorder"

    def _append(self, **record):
        with open(self.get_option("path"), "a", encoding="utf-8") as file:
            print(json.dumps(record, default=str), file=file)

    def _record(self, status, result):
        task = result._task
        values = {key: value for key, value in result._result.items() if not key.startswith("_ansible")}
        name = result.task_name
        self._append(name=name, action=task.resolved_action, host=result._host.name, status=status, result=values)

    def v2_runner_on_ok(self, result):
        self._record("ok", result)

    def v2_runner_on_failed(self, result, ignore_errors=False):
        self._record("failed", result)

    def v2_runner_on_skipped(self, result):
        self._record("skipped", result)

    def v2_runner_on_unreachable(self, result):
        self._record("unreachable", result)

    def v2_playbook_on_stats(self, stats):
        self._append(recap={host: stats.summarize(host) for host in stats.processed}, artifacts=stats.custom)
