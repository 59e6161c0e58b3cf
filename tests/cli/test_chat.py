import contextlib
import os
import pty
import re
import select
import shlex
import signal
import subprocess
import time

import pytest

from tests.support.forked import Forked

pytestmark = pytest.mark.slow


def launch(home, *options, **streams):
    return Forked(
        ["chat", *options],
        env={**os.environ, **home.variables, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"},
        cwd=home.folder,
        **streams,
    )


def piped(home, lines, *options, exits=0):
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    process = launch(home, *options, **streams)
    out, err = process.communicate("\n".join(lines))
    assert process.returncode == exits, out + err
    return out, err


class Screen:
    """A chat that is still running, and everything that it has printed."""

    def __init__(self, process, keys, output):
        self.process, self._keys, self._output = process, keys, output
        self._printed = b""
        self._read_to = 0

    @property
    def text(self):
        return re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", self._printed.decode(errors="ignore"))

    def type(self, keys):
        os.write(self._keys, keys.encode())

    def expect(self, pattern):
        deadline = time.monotonic() + 60
        while not (found := re.compile(pattern).search(self.text, self._read_to)):
            assert time.monotonic() < deadline, self.text
            if select.select([self._output], [], [], 0.1)[0]:
                self._printed += os.read(self._output, 65_536)
        self._read_to = found.end()
        return found


@pytest.fixture
def open_chat(demo_home):
    with contextlib.ExitStack() as stack:

        def opened(*options, terminal=True):
            output, theirs = pty.openpty()
            stdin, keys = (os.dup(theirs), os.dup(output)) if terminal else os.pipe()
            for descriptor in (output, theirs, stdin, keys):
                stack.callback(os.close, descriptor)
            process = launch(demo_home, *options, stdin=stdin, stdout=theirs, stderr=theirs)
            stack.enter_context(process)
            stack.callback(process.kill)
            screen = Screen(process, keys, output)
            screen.expect(r"Ctrl-D(?s:.*)\w>" if terminal else "Ctrl-D")
            return screen

        yield opened


def test_each_piped_line_is_answered_once_and_in_order(demo_home):
    lines = ["Is 88236 under warranty?", "", "查一下订单88235"]
    out, _ = piped(demo_home, lines, "--customer", "c1001")
    turns = re.findall(r"c1001>|✓ \w+|Deskhand", out)
    assert turns == [
        "c1001>",
        "✓ check_warranty",
        "Deskhand",
        "c1001>",
        "✓ query_order",
        "Deskhand",
    ]


def test_a_bad_message_is_reported_and_the_chat_goes_on_until_quit(demo_home):
    out, err = piped(demo_home, ["x" * 8001, "/qit", "hello", "/quit", "hello"])
    assert "too long" in err
    assert out.count("Deskhand") == 1


def test_the_printed_command_resumes_with_the_recent_transcript(demo_home):
    lines = ["Is 88236 under warranty?", *["hello"] * 5, "where is order 88235"]
    out, _ = piped(demo_home, lines, "--customer", "c1001", "--conversation", "my chat")
    options = shlex.split(re.search("To resume: deskhand chat (.*)", out)[1])
    resumed, _ = piped(demo_home, [], *options)
    assert "c1001> where is order 88235" in resumed
    assert "BandPro" in resumed
    assert "88236" not in resumed


@pytest.mark.parametrize("who", [("--customer", "c1002"), ()], ids=["customer", "guest"])
def test_anyone_but_its_owner_is_refused_as_by_ask_and_sees_nothing(demo_home, who):
    demo_home.run("ask", "where is 88235", "--customer", "c1001", "--conversation", "private")
    refusal = demo_home.run("ask", "hello", *who, "--conversation", "private", exits=2).stderr
    assert piped(demo_home, ["hello"], *who, "--conversation", "private", exits=2) == ("", refusal)


def test_waiting_on_a_free_id_shows_nothing_of_whoever_opens_it(demo_home, open_chat):
    screen = open_chat("--customer", "c1002", "--conversation", "taken-later")
    demo_home.run("ask", "where is 88235", "--customer", "c1001", "--conversation", "taken-later")
    screen.expect("already in use")
    assert screen.process.wait() == 2
    assert "88235" not in screen.text


def test_a_supervisors_decision_appears_once_while_a_line_is_being_typed(demo_home, open_chat):
    screen = open_chat("--customer", "c1001", "--conversation", "refund", "--yes")
    screen.type("refund order 88231\r")
    action = screen.expect(r"approvals approve (\S+) (?s:.*)c1001>")[1]
    screen.type("where is order 882")
    screen.expect("order 882")
    demo_home.run("approvals", "reject", action, "--by", "amy")
    screen.expect("Deskhand(?s:.*)c1001> where is order 882")
    screen.type("35\r")
    screen.expect("Deskhand(?s:.*)BandPro(?s:.*)c1001>")
    screen.type("\x04")
    screen.expect("To resume")
    said = demo_home.json("handoffs", "show", "refund")["transcript"]
    assert screen.text.count("Deskhand") == sum(line["speaker"] == "agent" for line in said)


def test_a_member_of_staff_is_shown_by_name(demo_home, open_chat):
    screen = open_chat("--conversation", "with-staff")
    screen.type("I want to talk to a human\r")
    screen.expect("member of staff")
    demo_home.run("handoffs", "reply", "with-staff", "How can I help?", "--by", "amy")
    screen.expect(r"amy \(staff\)\s+How can I help\?")
    demo_home.run("handoffs", "give-back", "with-staff", "--by", "amy")


@pytest.mark.parametrize("how", ["Ctrl-C", "signal", "signal on a pipe"])
def test_an_interruption_ends_it_cleanly(open_chat, how):
    screen = open_chat(terminal="pipe" not in how)
    screen.type("hello\n")
    screen.expect("Deskhand" if "pipe" in how else "Deskhand(?s:.*)guest>")
    if how == "Ctrl-C":
        screen.type("\x03")
    else:
        screen.process.send_signal(signal.SIGINT)
    screen.expect("To resume: deskhand chat --conversation")
    assert screen.process.wait() == 0
