"""The proof methods, one to a file. `sipspaces.prove.tactic` says how to write one."""
