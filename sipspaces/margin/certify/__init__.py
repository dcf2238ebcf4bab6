"""From an approximate solution to proved enclosures of the exact one."""
