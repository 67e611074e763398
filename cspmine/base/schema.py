"""The version that every JSON record carries."""

import json
from collections.abc import Mapping

SCHEMA = 1


def record_json(record: Mapping[str, object]) -> str:
    """One record as JSON, on one line.

    >>> record_json({"mines": 3})
    '{"schema": 1, "mines": 3}'
    """
    return json.dumps({"schema": SCHEMA, **record}, allow_nan=False)
