import pytest

from deskhand.channels.mail.mailbox import Fetched
from deskhand.channels.mail.reading import read
from deskhand.settings import Settings
from tests.channels.mail.shapes import PROGRAMS, SERVER_ID, passed, written
from tests.support.smtp import SHOP_ADDRESS

ANN = "ann@mail.example"
SETTINGS = Settings(mail_address=SHOP_ADDRESS, mail_authserv_id=SERVER_ID)
OURS = written("Shall I go ahead? Reply:\n\nyes", SHOP_ADDRESS, subject="Refund")
HEAD = f"From: {ANN}\r\n".encode()
SIGNATURE = "Kind regards,\nAnn Lee\nSenior Buyer, Lee & Sons Ltd\nTel: +44 113 496 0123"
NOTICE = (
    "This email and any attachments are confidential and intended solely for\n"
    "the addressee. If you have received it in error, please delete it."
)
WRAPPED = "I ordered some headphones from you last week, and I do not want to"


def reading(mail, settings=SETTINGS):
    return read(Fetched(bytes(mail), is_whole=True), "UID 1", settings)


@pytest.mark.parametrize("only_html", [False, True])
@pytest.mark.parametrize("words", ["yes", "How long will it take?\nI leave on Friday.", "还没想好"])
@pytest.mark.parametrize("program", PROGRAMS)
def test_only_the_new_words_are_left(program, words, only_html):
    mail = reading(program(words, ANN, OURS, only_html))
    assert (mail.text, mail.subject, mail.whole) == (words, "Refund", "")
    assert mail.references[0] == OURS["Message-ID"]


@pytest.mark.parametrize("only_html", [False, True])
@pytest.mark.parametrize("program", PROGRAMS)
def test_a_reply_with_no_words_says_nothing(program, only_html):
    assert "yes" not in reading(program("", ANN, OURS, only_html)).text


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("On 3 May 2026, Shop wrote:\n> Shall I?\n> yes\n\nNo, not yet", "No, not yet"),
        ("yes\n> Shall I?\nbut only the cable", "yes\nbut only the cable"),
        (f"Нет\n\nОт: Shop <{SHOP_ADDRESS}>\nОтправлено: 3 мая\nКому: Ann\n\nyes", "Нет"),
        (f"不要\n\n在 2026-05-03 10:00:00，Shop <{SHOP_ADDRESS}> 写道：\n>yes", "不要"),
        (f"不要\n\n在 2026-05-03 10:00:00，Shop <{SHOP_ADDRESS}> 写道：\nyes", "不要"),
        (f"Nein\n\nAm 03.05.2026 um 10:00 schrieb Shop <{SHOP_ADDRESS}>:\nyes", "Nein"),
        (f"No\n\nOn 3 May 2026, Shop <{SHOP_ADDRESS}> wrote:\nyes", "No"),
        ("No\n\n-----Original Message-----\nyes", "No"),
        ("Yes\n\nThanks, Ann", "Yes"),
        ("Yes\n\n-Ann", "Yes"),
        ("Yes\n\nBest wishes,\nNan\n\nSent from my iPhone", "Yes"),
        ("Yes\nThanks\nWait", "Yes\nThanks\nWait"),
        (f"Hi,\n\nYes please.\n\n{SIGNATURE}\n\n{NOTICE}", "Yes please."),
        (f"Yes\n\n{NOTICE}\n\nbut only the cable", "Yes\n\nbut only the cable"),
        ("Yes\nThanks,\nbut not the phone", "Yes\nbut not the phone"),
        ("Yes\nCheers\nAnn\nonly AirX", "Yes\nonly AirX"),
        ("Yes\n\nBest regards,\nAnn\n\nPS Only Cable", "Yes\n\nPS Only Cable"),
        ("Dear Sir or Madam,\nHow much is it?\nYours faithfully,\nBo Chan", "How much is it?"),
        (f"Where is it?\n{SIGNATURE}\nOrder #88234", "Where is it?\nOrder #88234"),
        ("客服你好：\n\n到哪里了？\n\n谢谢！\n李安\n手机：13800138000", "到哪里了？"),
        ("Many thanks,\nAnn", "Many thanks,"),
        ("Hello,\nAnn", "Hello,"),
        (f"{WRAPPED}\ncancel it", f"{WRAPPED} cancel it"),
        ("Ja\n\nMit freundlichen Grüßen\nAnn Lee", "Ja"),
        ("Yes\n\nGet Outlook for iOS<https://aka.example/o0ukef>", "Yes"),
    ],
)
def test_quotes_and_signatures_go_wherever_they_stand(text, left):
    assert reading(written(text, ANN)).text == left


def test_a_name_that_is_only_in_the_address_signs_a_mail_too():
    assert reading(written("Yes\nThanks,\nTia", "tia.moss7@mail.example")).text == "Yes"


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("Fern & Co. wrote:", "Yes"),
        (f'"Fern & Co." <{SHOP_ADDRESS}> writes:', "Yes"),
        (f"{SHOP_ADDRESS} schrieb:", "Yes"),
        ("but you wrote:", "Yes\n\nbut you wrote:"),
        ("But Fern & Co. wrote:", "Yes\n\nBut Fern & Co. wrote:"),
    ],
)
def test_an_undated_line_above_a_quote_goes_only_if_it_just_names_the_shop(tmp_path, line, left):
    (shop := tmp_path / "shop.toml").write_text('name = "Fern & Co."')
    settings = Settings(mail_address=SHOP_ADDRESS, shop=shop)
    assert reading(written(f"Yes\n\n{line}\n> Postage is free", ANN), settings).text == left


@pytest.mark.parametrize(
    "text",
    [
        "Yes\nThanks, but only the cable",
        "好的\n谢谢\n只退手机",
        "Send it to:\nAnn Lee\n14 High Street\nLeeds",
        "Hi please cancel\nOrder 88234",
        "Yes\nMy address is confidential, so put no recipient on it",
        "Yes\nThis message is only about the cable",
        "好的\n谢谢，不过只退数据线",
        "Please return:\n- the cable\n- the case",
        "Look,\nSent from my office last week was a parcel",
        f"Email: {ANN}\nOrder: 88234\nProblem: broken",
        "Help\nDate: 3 May\nSubject: order 88234\nIt never came",
        "Date: 3 May\nTo: Berlin\nIt never came",
        "Help\nWarning: the charger that you sent by mail gets hot",
    ],
)
def test_what_only_looks_like_a_quote_or_a_signature_is_kept(text):
    assert reading(written(text, ANN)).text == text


@pytest.mark.parametrize(
    ("label", "encoding", "text"),
    [
        ("gb2312", "gb18030", "朱镕基的订单在哪里"),
        ("big5", "big5", "我的訂單在哪裡"),
        ("iso-2022-jp", "iso-2022-jp", "注文はどこですか"),
        ("iso-8859-1", "cp1252", "Où sont mes 20 €?"),
        ("koi8-r", "koi8-r", "Где мой заказ?"),
        ("us-ascii", "utf-8", "Größe 42 passt nicht"),
        ("unknown-8bit", "gb18030", "我的订单在哪里，请帮我查一下"),
    ],
)
def test_any_character_set_is_read(label, encoding, text):
    raw = HEAD + f"Content-Type: text/plain; charset={label}\r\n\r\n".encode()
    assert reading(raw + text.encode(encoding)).text == text


def test_a_forward_takes_only_the_numbers_from_its_subject():
    text = "Where is it?\n\n---------- Forwarded message ---------\nYou can cancel at any time"
    mail = written(text, ANN, subject="Fwd: Order 88234 confirmed", References="<1@shop.example>")
    assert reading(mail).opening == "88234\nWhere is it?"


def test_text_on_both_sides_of_a_picture_is_read():
    mail = written("yes", ANN)
    mail.add_attachment(b"picture", "image", "jpeg", disposition="inline", filename="a.jpg")
    mail.add_attachment("but only this one", disposition="inline")
    assert reading(mail).text.split() == ["yes", "but", "only", "this", "one"]


@pytest.mark.parametrize(
    ("results", "is_vouched_for"),
    [
        ([passed(ANN)], True),
        ([passed(ANN).upper() + ";"], True),
        ([passed(ANN).replace(f"={ANN}", f"=<{ANN}>")], True),
        ([], False),
        ([passed(ANN, verdict="none")], False),
        ([passed(ANN, verdict="bestguesspass")], False),
        ([passed(ANN, verdict="fail"), passed(ANN)], False),
        ([passed(ANN, server="mx.other.example"), passed(ANN)], False),
        ([passed(ANN, server=f"{SERVER_ID}.other.example")], False),
        ([passed("ann@other.example")], False),
        ([f"{SERVER_ID}; dmarc=pass"], False),
        ([f"{SERVER_ID}; spf=none (dmarc=pass header.from=mail.example)"], False),
        ([f"{passed(ANN)}; dmarc=fail header.from=mail.example"], False),
        (["(", passed(ANN)], False),
    ],
)
def test_only_the_receiving_servers_own_pass_vouches(results, is_vouched_for):
    mail = reading(written("Hello", ANN, results=results))
    assert (mail.text, mail.is_vouched_for) == ("Hello", is_vouched_for)


def test_nobody_is_vouched_for_until_the_server_is_named():
    assert not reading(written("Hello", ANN), Settings(mail_address=SHOP_ADDRESS)).is_vouched_for


@pytest.mark.parametrize(
    "head",
    ["", f"From: {ANN}, bo@mail.example", f"From: {ANN}\r\nFrom: bo@mail.example", "From: <@"],
)
def test_a_mail_without_exactly_one_sender_has_none(head):
    mail = reading(f"Subject: Hello\r\n{head}\r\n\r\nHello".encode())
    assert (mail.sender, mail.text) == (None, None)


@pytest.mark.parametrize(
    ("sender", "headers", "is_automatic"),
    [
        (ANN, {"Auto_Submitted": "No"}, False),
        (ANN, {"X_Auto_Response_Suppress": "DR, OOF"}, False),
        (ANN, {"Auto_Submitted": "auto-replied"}, True),
        (ANN, {"X_Autoreply": "yes"}, True),
        (ANN, {"subject": "Out of Office: Re: Refund"}, True),
        (ANN, {"subject": "自动回复：退款"}, True),
        (ANN, {"subject": "Re: Automatic reply: Refund"}, False),
        (ANN, {"Precedence": "Bulk"}, True),
        (ANN, {"List_Id": "<news.mail.example>"}, True),
        (ANN, {"Return_Path": "<>"}, True),
        ("MAILER-DAEMON@mail.example", {}, True),
        ("no-reply@mail.example", {}, True),
        (SHOP_ADDRESS.upper(), {}, True),
    ],
)
def test_machines_are_told_from_people(sender, headers, is_automatic):
    assert reading(written("Hello", sender, **headers)).is_automatic is is_automatic


def test_a_delivery_report_is_automatic():
    kind = b"Content-Type: multipart/report; report-type=delivery-status; boundary=b\r\n"
    assert reading(HEAD + kind + b"\r\n--b\r\n\r\nNo such user\r\n--b--\r\n").is_automatic


def test_copies_of_a_mail_have_one_key_which_no_forgery_can_take():
    raw = bytes(written("Hello", ANN))
    assert reading(b"Received: by another way\r\n" + raw).key == reading(raw).key
    assert reading(raw.replace(b"dmarc=pass", b"dmarc=fail")).key != reading(raw).key
    assert reading(HEAD + b"\r\nOne").key != reading(HEAD + b"\r\nTwo").key


@pytest.mark.parametrize("form", ["plain", "html", "attached"])
def test_a_forwarded_mail_is_kept_whole_for_staff_only(form):
    theirs = "Your parcel is lost. Card 4111 1111 1111 1111"
    mail = written("See below", ANN, subject="Fwd: Parcel")
    if form == "plain":
        mail.set_content(f"See below\n\n---------- Forwarded message ---------\n{theirs}")
    elif form == "html":
        mail.set_content(f'<p>See below</p><div class="gmail_quote">{theirs}</div>', subtype="html")
    else:
        mail.add_attachment(written(theirs, "post@carrier.example"))
    found = reading(mail)
    assert (found.text, found.name) == ("See below", "Ann Lee")
    assert ("parcel is lost" in found.whole, "4111" in found.whole) == (True, False)
