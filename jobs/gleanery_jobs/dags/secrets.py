"""Keeps the secrets in a task's `env_vars` and `conf` out of Airflow's database and logs."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from airflow.sdk import BaseOperator
from airflow.sdk.log import mask_secret

_TELLING = re.compile(r"secret|passw|token|credential|authorization|key(?![a-z])|[._]sas\b|://\S*@", re.I)
_TEMPLATE = re.compile(r"\{\{-?\s*(\w+).*\}\}|\{%-?\s*(?:if|for|set)\s.*%\}", re.S)
_SHORTEST = 5
_PART = re.compile(r"=([^\s'\"]+)|://[^\s:/]*:(\S+)@")


def revealed(task: BaseOperator, settings: Mapping[Any, Any], context: Any) -> dict[str, str]:
    """Gives the settings as the job needs them."""
    return {str(name): _rendered(task, str(value), context) for name, value in settings.items()}


def mask(hook: Any, settings: Iterable[tuple[str, str]]) -> None:
    """Masks the values that look secret, in the task's log and in what Spark's hook passes to it."""
    secrets = {
        secret
        for name, value in settings
        if _TELLING.search(f"{name} {value}") and value.lower() not in ("true", "false")
        # A line of the log may quote a part alone, or have another part masked already.
        for secret in (value, *map("".join, _PART.findall(value)))
        if len(secret) >= _SHORTEST
    }

    def masked(line: str) -> str:
        for secret in sorted(secrets, key=len, reverse=True):
            line = line.replace(secret, "***")
        return line

    for secret in secrets:
        mask_secret(secret)
    # `airflow dags test` has no masking of its own.
    show_command, show_output = hook._mask_cmd, hook._process_spark_submit_log
    hook._mask_cmd = lambda words: masked(show_command(words))
    hook._process_spark_submit_log = lambda lines: show_output(map(masked, lines))


def _rendered(task: BaseOperator, value: str, context: Any) -> str:
    """A password may hold braces, so only what names something of Airflow's is taken for a template."""
    found = _TEMPLATE.search(value)
    is_template = found and (found[1] is None or found[1] in context)
    return str(task.get_template_env().from_string(value).render(context)) if is_template else value
