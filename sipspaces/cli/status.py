"""The exit statuses, on which scripts rely."""

from enum import IntEnum


class Status(IntEnum):
    AS_EXPECTED = 0
    MATHEMATICAL_NO = 1
    BAD_INPUT = 2
    CONTRADICTION = 3
    INTERRUPTED = 130
