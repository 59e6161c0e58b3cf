"""Checking that the mail servers let Deskhand in. Nothing is sent, and no mail is read."""

from collections.abc import AsyncIterator

from aiosmtplib import SMTPException
from imapclient.exceptions import IMAPClientError, LoginError

from deskhand.channels.mail import mailbox, smtp
from deskhand.core.checks import Check
from deskhand.settings import Settings


async def mail_checks(settings: Settings) -> AsyncIterator[Check]:
    if settings.smtp_url:
        yield await _smtp(settings)
    if settings.imap_url:
        yield await _imap(settings)
        if not settings.mail_authserv_id:
            remedy = "Set DESKHAND_MAIL_AUTHSERV_ID to your receiving server's id."
            yield Check("mail senders", "warning", f"Every sender counts as a visitor. {remedy}")


async def _smtp(settings: Settings) -> Check:
    try:
        async with smtp.connection(settings):
            return Check("mail out", "ok", f"{settings.smtp_url} answers")
    except (SMTPException, OSError) as error:
        return Check("mail out", "failed", _explained(error, "SMTP"))


async def _imap(settings: Settings) -> Check:
    try:
        async with mailbox.opened(settings):
            return Check("mail in", "ok", f"{settings.imap_url} answers")
    except LoginError:
        remedy = "Check DESKHAND_IMAP_USER and DESKHAND_IMAP_PASSWORD."
        return Check("mail in", "failed", f"The server refused the sign-in. {remedy}")
    except (IMAPClientError, OSError, UnicodeError) as error:
        return Check("mail in", "failed", _explained(error, "IMAP"))


def _explained(error: Exception, protocol: str) -> str:
    remedy = f"Check the DESKHAND_{protocol}_ settings."
    if "CERTIFICATE_VERIFY_FAILED" in str(error):  # the SMTP library wraps the error
        remedy = (
            f"The certificate must be for the host in DESKHAND_{protocol}_URL. If it is from "
            "your own authority, add that to a file of certificates, and name it in SSL_CERT_FILE."
        )
    return f"{error}. {remedy}"
