"""What staff see of a customer, and what they can do for them."""

from deskhand.packs.store.desk.finding import find
from deskhand.packs.store.desk.forms import WRITES
from deskhand.packs.store.desk.picture import parts, picture
from deskhand.sdk.desk import Desk

DESK = Desk(find=find, picture=picture, writes=WRITES, parts=parts)
