"""The built-in skills, shipped as package data: one folder a skill."""
