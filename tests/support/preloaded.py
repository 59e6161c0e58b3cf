"""What the process that commands are forked from has loaded. Nothing else imports this."""

import asyncio
import gc

import worker
from deskhand.cli.app import COMMANDS, load_command
from deskhand.packs.loading.registry import Registry
from deskhand.settings import Settings

gc.disable()
for name in COMMANDS:
    load_command(name)
asyncio.run(worker.train_classifiers(Registry(Settings())))
gc.freeze()
gc.enable()
