"""What the process that commands are forked from has loaded. Nothing else imports this."""

import gc

import worker  # noqa: F401
from deskhand.cli.app import COMMANDS, load_command
from deskhand.packs.loading.registry import Registry
from deskhand.settings import Settings

gc.disable()
for name in COMMANDS:
    load_command(name)
Registry(Settings.model_construct())
gc.freeze()
gc.enable()
