"""An online store: orders, parcels, warranties and a catalogue to choose from."""

from pathlib import Path

from deskhand import Pack, PolicyFile
from deskhand.packs.store.bundles.recommend import recommend_bundle
from deskhand.packs.store.case_file import about_customer, about_shop
from deskhand.packs.store.changes.address import change_address, change_default_address
from deskhand.packs.store.changes.cancel import cancel_order
from deskhand.packs.store.changes.claim import file_claim
from deskhand.packs.store.changes.invoice import query_invoice, request_invoice
from deskhand.packs.store.demo import load_demo
from deskhand.packs.store.demo.orders import new_order
from deskhand.packs.store.desk import DESK
from deskhand.packs.store.dialogue.questions import about_a_parcel_sent_back, complete_args
from deskhand.packs.store.dialogue.references import candidates, parse_answer, revise
from deskhand.packs.store.dialogue.suggestions import products_hinted_at
from deskhand.packs.store.dialogue.which_order import owned
from deskhand.packs.store.doctor import check_backends
from deskhand.packs.store.erasure import erase, other_ids
from deskhand.packs.store.importers.customers import import_customers
from deskhand.packs.store.importers.orders.importer import import_orders
from deskhand.packs.store.importers.products.importer import import_products
from deskhand.packs.store.mentions.recognise import recognise
from deskhand.packs.store.names import customer_names, find_customers
from deskhand.packs.store.orders.customers import query_customer
from deskhand.packs.store.orders.details import query_order
from deskhand.packs.store.orders.parcels import query_logistics
from deskhand.packs.store.orders.payments import query_payment
from deskhand.packs.store.orders.search import list_orders
from deskhand.packs.store.policy.check import unmatched_names
from deskhand.packs.store.policy.figures import policy_for
from deskhand.packs.store.policy.replay import replay_under
from deskhand.packs.store.products.compare import compare_products
from deskhand.packs.store.products.details import query_product
from deskhand.packs.store.products.indexing import keep_indexed
from deskhand.packs.store.products.recommend import recommend_product
from deskhand.packs.store.products.search import search_products
from deskhand.packs.store.products.stock import check_stock
from deskhand.packs.store.returns.eligibility import check_refund
from deskhand.packs.store.returns.exchange import change_items, exchange_items
from deskhand.packs.store.returns.goodwill import give_goodwill
from deskhand.packs.store.returns.other_ids import open_under_other_ids
from deskhand.packs.store.returns.refund import apply_refund
from deskhand.packs.store.returns.status import query_refunds
from deskhand.packs.store.returns.tracking import add_return_tracking
from deskhand.packs.store.settings import StoreSettings
from deskhand.packs.store.setup import SETUP
from deskhand.packs.store.support.clock import get_current_time
from deskhand.packs.store.support.help_pages import find_pages, query_hours, search_knowledge
from deskhand.packs.store.support.troubleshooting import diagnose
from deskhand.packs.store.support.warranty import check_warranty
from deskhand.packs.store.sync.source import source_for
from deskhand.packs.store.visitors import VISITORS
from deskhand.packs.store.writes import LIVE
from deskhand.sdk.backends import EvidenceRules
from deskhand.sdk.dialogue import Dialogue

PACK = Pack(
    name="store",
    title={"en": "Store", "zh": "店铺"},
    folder=Path(__file__).parent,
    tools=[
        query_order,
        list_orders,
        query_customer,
        query_logistics,
        query_payment,
        query_invoice,
        search_products,
        check_stock,
        query_product,
        check_warranty,
        get_current_time,
        query_hours,
        recommend_product,
        compare_products,
        recommend_bundle,
        check_refund,
        query_refunds,
        apply_refund,
        give_goodwill,
        add_return_tracking,
        exchange_items,
        change_items,
        cancel_order,
        change_address,
        change_default_address,
        request_invoice,
        file_claim,
        search_knowledge,
        diagnose,
    ],
    evidence=EvidenceRules(
        authority={
            "status": "orders",
            "parcel_status": "carrier",
            "location": "carrier",
            "expected_at": "carrier",
            "events": "carrier",
            "paid": "payments",
            "refunded": "payments",
        },
        synonyms={"state": "status", "order_status": "status", "tracking_number": "tracking_no"},
    ),
    live=LIVE,
    source=source_for,
    background=keep_indexed,
    about_shop=about_shop,
    about_customer=about_customer,
    find_customers=find_customers,
    customer_names=customer_names,
    recognise=recognise,
    dialogue=Dialogue(
        owned=owned,
        candidates=candidates,
        revise=revise,
        parse_answer=parse_answer,
        complete_args=complete_args,
        ask_if_awaited=about_a_parcel_sent_back,
        suggest=products_hinted_at,
        find_pages=find_pages,
        page_skill="policy-answer",
        menu=[
            "order-inquiry",
            "process-refund",
            "recommend-product",
            "file-claim",
            "product-details",
            "price-and-stock",
        ],
        owner_menu=[
            "process-refund",
            "diagnose-fault",
            "file-claim",
            "order-inquiry",
            "request-invoice",
        ],
    ),
    visitors=VISITORS,
    desk=DESK,
    preference_kinds=["need"],
    importers={"products": import_products, "orders": import_orders, "customers": import_customers},
    always_offered=["search_knowledge", "get_current_time"],
    load_demo=load_demo,
    new_demo_record=new_order,
    erase=erase,
    other_ids=other_ids,
    open_under_other_ids=open_under_other_ids,
    doctor=check_backends,
    settings=StoreSettings,
    setup=SETUP,
    check_settings=policy_for,
    policy=PolicyFile(setting="policy", replay=replay_under, check=unmatched_names),
)
