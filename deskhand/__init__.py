"""Deskhand's Python API: what it takes to write a pack. See docs/packs.md."""

# ruff: noqa: F403, F405
from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Account",
    "Action",
    "Advice",
    "Args",
    "Chained",
    "Claim",
    "Context",
    "Earlier",
    "Erased",
    "Goods",
    "Id",
    "InvalidInput",
    "Json",
    "Location",
    "Markdown",
    "Mention",
    "Money",
    "Name",
    "NoAnswer",
    "NotFound",
    "Option",
    "Pack",
    "PackSettings",
    "Plan",
    "PolicyFile",
    "Preference",
    "Procedure",
    "Queryable",
    "Question",
    "Replay",
    "Report",
    "Result",
    "Rounds",
    "Settings",
    "StaffRoute",
    "Stated",
    "Step",
    "Task",
    "Tool",
    "ToolError",
    "Unavailable",
    "Unclear",
    "Url",
    "Verdict",
    "Voice",
    "Worded",
    "Write",
    "WriteTool",
    "model_step",
    "tool",
]

if TYPE_CHECKING:
    from deskhand.sdk.essentials import *
else:

    def __getattr__(name):
        """Loaded on first use, so that `deskhand --help` does not wait for it."""
        if name in __all__:
            return getattr(import_module("deskhand.sdk.essentials"), name)
        raise AttributeError(f"module 'deskhand' has no attribute {name!r}")
