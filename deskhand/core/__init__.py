"""Pure logic, with no I/O: plans, validation, routing, evidence, money and replies."""
