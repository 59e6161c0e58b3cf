"""Connecting to Temporal, and starting Deskhand's workflows there."""

import contextlib
import os
from datetime import timedelta

from temporalio.client import Client
from temporalio.common import WorkflowIDReusePolicy
from temporalio.contrib.pydantic import PydanticPayloadConverter, ToJsonOptions
from temporalio.converter import DataConverter
from temporalio.envconfig import ClientConfig
from temporalio.exceptions import WorkflowAlreadyStartedError

from deskhand.core.contracts import REQUEST_WORKFLOW, Installation
from deskhand.core.errors import DeskhandError

RPC_TIMEOUT = timedelta(seconds=5)


class _CompactPayloads(PydanticPayloadConverter):
    def __init__(self) -> None:
        super().__init__(ToJsonOptions(exclude_unset=True))


CONVERTER = DataConverter(payload_converter_class=_CompactPayloads)


async def connect_temporal(address: str, *, embedded: bool) -> Client:
    """An existing service is reached with Temporal's own variables: namespace, API key and TLS."""
    variables = {} if embedded else {name: value for name, value in os.environ.items() if value}
    try:
        config = ClientConfig.load_client_connect_config(
            disable_file=True, override_env_vars={**variables, "TEMPORAL_ADDRESS": address}
        )
        return await Client.connect(**config, data_converter=CONVERTER)
    except (RuntimeError, ValueError, OSError) as error:
        remedy = "Run `deskhand up`" if embedded else "Check TEMPORAL_ADDRESS and its TLS settings"
        raise DeskhandError(f"Cannot reach Temporal at {address}. {remedy}. ({error})") from None


async def start_request(client: Client, installation: Installation, request_id: str) -> None:
    """Safe to repeat: a request has one workflow, ever."""
    with contextlib.suppress(WorkflowAlreadyStartedError):
        await client.start_workflow(
            REQUEST_WORKFLOW,
            request_id,
            id=installation.request_workflow(request_id),
            task_queue=installation.task_queue,
            id_reuse_policy=WorkflowIDReusePolicy.REJECT_DUPLICATE,
            static_summary="One customer message: plan, tools, reply",
            rpc_timeout=RPC_TIMEOUT,
        )
