"""The store's read tools. Each module holds one: its arguments, its result and its work."""
