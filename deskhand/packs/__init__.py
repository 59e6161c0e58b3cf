"""The built-in packs. Each is a package that exports `PACK`."""
