"""A car dealer's after-sales workshop: from a symptom to a finished work order."""

from pathlib import Path

from deskhand import Pack, Procedure
from deskhand.packs.workshop.board import CALLS, PAGE
from deskhand.packs.workshop.choices import candidates, complete_args
from deskhand.packs.workshop.demo import load_demo, new_car
from deskhand.packs.workshop.diagnosis import diagnose_vehicle, propose_repairs
from deskhand.packs.workshop.importing import TEMPLATES, import_workshop
from deskhand.packs.workshop.lookups import (
    about_shop,
    list_repairs,
    query_work_orders,
    read_fault_codes,
    search_manuals,
    vehicle_history,
)
from deskhand.packs.workshop.mentions import recognise
from deskhand.packs.workshop.plans import ORCHESTRATE, RESUMING, check_plan, replan
from deskhand.packs.workshop.report import conclude
from deskhand.packs.workshop.stages.assignment import assign_job
from deskhand.packs.workshop.stages.base import RESUME, STAGES
from deskhand.packs.workshop.stages.inspection import inspect_work
from deskhand.packs.workshop.stages.parts import check_parts, pick_parts
from deskhand.packs.workshop.stages.quote import create_work_order
from deskhand.packs.workshop.stages.resumption import resume_work_order
from deskhand.packs.workshop.stages.work import record_work
from deskhand.sdk.dialogue import Dialogue

PACK = Pack(
    name="workshop",
    title=PAGE.title,
    hint={
        "en": "Give a plate with a symptom or the repairs, or ask about a car, an order or the manuals.",
        "zh": "请提供车牌号和故障现象或维修项目，也可以查询车辆、工单和维修手册。",
    },
    folder=Path(__file__).parent,
    tools=[
        vehicle_history,
        read_fault_codes,
        search_manuals,
        list_repairs,
        propose_repairs,
        diagnose_vehicle,
        query_work_orders,
        create_work_order,
        resume_work_order,
        check_parts,
        assign_job,
        pick_parts,
        record_work,
        inspect_work,
    ],
    for_staff=True,
    max_steps=24,
    procedure=Procedure(
        tools=(*STAGES, RESUME), check=check_plan, replan=replan, conclude=conclude
    ),
    routes=[ORCHESTRATE, RESUMING],
    calls=CALLS,
    pages=[PAGE],
    recognise=recognise,
    dialogue=Dialogue(
        candidates=candidates,
        complete_args=complete_args,
        menu=["diagnose-vehicle", "repair-vehicle", "vehicle-records", "workshop-manual"],
    ),
    about_shop=about_shop,
    importers={"workshop": import_workshop},
    templates={"workshop": TEMPLATES},
    always_offered=["search_manuals"],
    load_demo=load_demo,
    new_demo_record=new_car,
)
