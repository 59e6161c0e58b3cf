"""What `approvals list` says of who asked."""

from deskhand.cli.commands.staffing import _asked
from deskhand.core.actions import Mandate
from deskhand.desk.approvals import Waiting


def test_a_request_of_staff_shows_who_asked_and_why():
    mandate = Mandate(by="Kit", reason="She phoned", waives_goods=True)
    assert _asked(Waiting.model_construct(mandate=mandate, messages=[])).splitlines() == [
        "By Kit, for the customer: She phoned",
        "With no goods to come back",
    ]
