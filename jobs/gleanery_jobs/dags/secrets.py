"""Keeps the secrets in a task's `env_vars` and `conf` out of Airflow's database and logs."""

import re
from collections.abc import Mapping
from typing import Any

from airflow.sdk import BaseOperator
from airflow.sdk.log import mask_secret

_TELLING = re.compile(r"secret|passw|token|credential|authorization|key(?![a-z])|[._]sas\b|://\S*@", re.I)
_TEMPLATE = re.compile(r"\{\{-?\s*(\w+).*\}\}|\{%-?\s*(?:if|for|set)\s.*%\}", re.S)
_PART = re.compile(r"=([^\s'\"]+)|://[^\s:/]*:(\S+)@")


def revealed(task: BaseOperator, settings: Mapping[Any, Any], context: Any) -> dict[str, str]:
    """Gives the settings as the job needs them, once the log has been told to mask those that look secret."""
    found = {str(name): _rendered(task, str(value), context) for name, value in settings.items()}
    for name, value in found.items():
        if _TELLING.search(f"{name} {value}") and value.lower() not in ("true", "false"):
            # A line of the log may quote a part alone, or have another part masked already.
            parts = ("".join(part) for part in _PART.findall(value))
            for secret in (value, *parts):
                mask_secret(secret)
    return found


def _rendered(task: BaseOperator, value: str, context: Any) -> str:
    """A password may hold braces, so only what names something of Airflow's is taken for a template."""
    found = _TEMPLATE.search(value)
    is_template = found and (found[1] is None or found[1] in context)
    return str(task.get_template_env().from_string(value).render(context)) if is_template else value
