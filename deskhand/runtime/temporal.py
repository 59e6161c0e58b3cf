"""Connecting to Temporal, and starting Deskhand's workflows there."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cache
from typing import cast

from temporalio.api.common.v1 import WorkflowExecution
from temporalio.api.workflowservice.v1 import (
    DeleteWorkflowExecutionRequest,
    DescribeNamespaceRequest,
)
from temporalio.client import Client, Plugin, WorkflowExecutionDescription
from temporalio.common import WorkflowIDReusePolicy
from temporalio.contrib.pydantic import PydanticPayloadConverter, ToJsonOptions
from temporalio.converter import (
    DataConverter,
    DefaultFailureConverterWithEncodedAttributes,
    PayloadConverter,
)
from temporalio.envconfig import ClientConfig
from temporalio.exceptions import WorkflowAlreadyStartedError
from temporalio.service import RPCError, RPCStatusCode

from deskhand.core.actions import Action
from deskhand.core.contracts import (
    ACTION_ENDED_SIGNAL,
    ACTION_WORKFLOW,
    REQUEST_WORKFLOW,
    SYNC_WORKFLOW,
    WAKE_SIGNAL,
    Installation,
    SyncState,
)
from deskhand.core.errors import DeskhandError
from deskhand.runtime.encryption import Seal

RPC_TIMEOUT = timedelta(seconds=5)
# A worker that dies in a workflow task, or in one of its local activities, is noticed after this long.
TASK_TIMEOUT = timedelta(seconds=5)

_HOW_TO_DECIDE = "To decide it here, send the signal that `deskhand approvals list` gives."


@cache  # Temporal asks for one for each call, and a new one would compile its validators again
def _compact_payloads() -> PayloadConverter:
    return PydanticPayloadConverter(ToJsonOptions(exclude_unset=True))


CONVERTER = DataConverter(
    payload_converter_class=cast("type[PayloadConverter]", _compact_payloads),
    # A failure's message can quote a backend, so it travels as a payload, which is sealed.
    failure_converter_class=DefaultFailureConverterWithEncodedAttributes,
)


def sealed(client: Client, key: bytes) -> Client:
    """The same connection, with its payloads encrypted."""
    config = client.config()
    config["data_converter"] = replace(CONVERTER, payload_codec=Seal(key))
    return Client(**config)


async def connect_temporal(
    address: str, *, embedded: bool, plugins: Sequence[Plugin] = ()
) -> Client:
    """An existing service is reached with Temporal's own variables: namespace, API key and TLS."""
    variables = {} if embedded else {name: value for name, value in os.environ.items() if value}
    try:
        config = ClientConfig.load_client_connect_config(
            disable_file=True, override_env_vars={**variables, "TEMPORAL_ADDRESS": address}
        )
        config["plugins"] = plugins
        client = await Client.connect(**config, data_converter=CONVERTER)
    except (RuntimeError, ValueError, OSError) as error:
        remedy = "Run `deskhand up`" if embedded else "Check TEMPORAL_ADDRESS and its TLS settings"
        raise DeskhandError(f"Cannot reach Temporal at {address}. {remedy}. ({error})") from None
    if not embedded and await _lacks_namespace(client):
        raise DeskhandError(
            f"Temporal at {address} has no namespace {client.namespace!r}. "
            "Create it there, or set TEMPORAL_NAMESPACE to one that it has."
        )
    return client


async def _lacks_namespace(client: Client) -> bool:
    """Connecting does not check it, and later calls would fail as if Temporal were down."""
    request = DescribeNamespaceRequest(namespace=client.namespace)
    try:
        await client.workflow_service.describe_namespace(request, timeout=RPC_TIMEOUT)
    except RPCError as error:  # an outage may pass, and a key may lack the right to ask
        return error.status == RPCStatusCode.NOT_FOUND
    return False


@dataclass(frozen=True)
class Workflows:
    """One installation's workflows. Every call here is safe to repeat."""

    client: Client
    installation: Installation

    async def check_namespace(self) -> None:
        """Raises `RPCError` unless Temporal answers, and has it."""
        request = DescribeNamespaceRequest(namespace=self.client.namespace)
        await self.client.workflow_service.describe_namespace(request, timeout=RPC_TIMEOUT)

    async def start_request(self, request_id: str, *, begins_locally: bool = True) -> None:
        with contextlib.suppress(WorkflowAlreadyStartedError):
            await self.client.start_workflow(
                REQUEST_WORKFLOW,
                args=[request_id, begins_locally],
                id=self.installation.request_workflow(request_id),
                task_queue=self.installation.task_queue,
                task_timeout=TASK_TIMEOUT,
                request_eager_start=True,  # by this process's worker, if it has one
                id_reuse_policy=WorkflowIDReusePolicy.REJECT_DUPLICATE,
                static_summary="One customer message: plan, tools, reply",
                rpc_timeout=RPC_TIMEOUT,
            )

    async def start_job(self, workflow: str, key: str) -> None:
        """Start a workflow whose work is a row in Postgres, unless one is running for that row."""
        with contextlib.suppress(WorkflowAlreadyStartedError):
            await self.client.start_workflow(
                workflow,
                key,
                id=self.installation.job(workflow, key),
                task_queue=self.installation.task_queue,
                task_timeout=TASK_TIMEOUT,
                rpc_timeout=RPC_TIMEOUT,
            )

    async def wake_action(self, action: Action) -> None:
        """Signal its workflow, or start one. A second run could not pay twice: Postgres decides."""
        await self.client.start_workflow(
            ACTION_WORKFLOW,
            action.id,
            id=self.installation.action_workflow(action.id),
            task_queue=self.installation.task_queue,
            task_timeout=TASK_TIMEOUT,
            start_signal=WAKE_SIGNAL,
            start_signal_args=[action.state],
            static_summary=f"One write through its gates: {action.tool}",
            static_details=_HOW_TO_DECIDE,
            rpc_timeout=RPC_TIMEOUT,
        )

    async def start_sync(self, pack: str) -> None:
        """Unless one is under way."""
        with contextlib.suppress(WorkflowAlreadyStartedError):
            await self.client.start_workflow(
                SYNC_WORKFLOW,
                SyncState(pack=pack),
                id=self.installation.sync_workflow(pack),
                task_queue=self.installation.task_queue,
                static_summary="One pass over a shop's data",
                rpc_timeout=RPC_TIMEOUT,
            )

    async def tell_request_an_action_ended(self, request_id: str) -> None:
        handle = self.client.get_workflow_handle(self.installation.request_workflow(request_id))
        with unless_gone():
            await handle.signal(ACTION_ENDED_SIGNAL, rpc_timeout=RPC_TIMEOUT)

    async def describe(
        self, workflow_id: str, run_id: str | None = None
    ) -> WorkflowExecutionDescription | None:
        handle = self.client.get_workflow_handle(workflow_id, run_id=run_id)
        with unless_gone():
            return await handle.describe(rpc_timeout=RPC_TIMEOUT)
        return None

    async def runs_of(self, workflow_ids: Sequence[str]) -> set[tuple[str, str]]:
        """The workflow id and run id of each history. A reset or restarted workflow has several."""
        query = f"WorkflowId IN ({', '.join(map(_quoted, workflow_ids))})"
        listed = self.client.list_workflows(query, rpc_timeout=RPC_TIMEOUT)
        # The list lags both ways, so ask after each run in it, and after each current one.
        found = [await self.describe(run.id, run.run_id) async for run in listed]
        found += [await self.describe(workflow_id) for workflow_id in workflow_ids]
        return {(run.id, run.run_id) for run in found if run}

    async def delete(self, workflow_id: str, run_id: str) -> None:
        """Temporal ends the run if it is open, and removes its history some time later."""
        request = DeleteWorkflowExecutionRequest(
            namespace=self.client.namespace,
            workflow_execution=WorkflowExecution(workflow_id=workflow_id, run_id=run_id),
        )
        with unless_gone():
            await self.client.workflow_service.delete_workflow_execution(
                request, retry=True, timeout=RPC_TIMEOUT
            )


def _quoted(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"


@contextlib.contextmanager
def unless_gone() -> Iterator[None]:
    try:
        yield
    except RPCError as error:
        if error.status != RPCStatusCode.NOT_FOUND:
            raise
