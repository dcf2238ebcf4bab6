"""The one reader of users' tables. Where a table has two readings, it refuses and names both."""

from sipspaces.language.tables.table import Row, Table, find_columns, table_text

__all__ = ["Row", "Table", "find_columns", "table_text"]
