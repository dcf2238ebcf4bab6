"""The claim language: grammar, typed tree and printers."""
