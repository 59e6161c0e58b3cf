"""The six writes of a work order."""
