"""What a server leaves for the next one."""

import errno
import io
import os
import time

import pytest
from msgspec.structs import replace

from grader.assignment.export import export
from grader.assignment.load import load_assignment
from grader.errors import InputError
from grader.web.secret import new_token
from grader.web.selfcheck import limits
from grader.web.selfcheck.dispatcher import Dispatcher
from grader.web.selfcheck.queue import Ticket
from grader.web.selfcheck.state import StoredResult, open_state
from tests.web.homework import DOUBLE, RIGHT, SLOW, WRONG
from tests.web.serving import Client, Server


@pytest.fixture(scope="module")
def students_copy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exported") / "double"
    export(load_assignment(DOUBLE), folder)
    return folder


def being_checked(answer):
    return answer.json["status"] == "checking"


def store(state, **changes):
    ticket = replace(Ticket(new_token(), "double", "a.py", "", time.time()), **changes)
    state.save_upload(ticket, {"a.py": io.BytesIO(RIGHT.encode())})
    return ticket


def test_every_accepted_upload_gets_its_result_after_kill_9(students_copy, tmp_path):
    with Server(tmp_path, students_copy) as first:
        client = Client(first)
        addresses = [client.hand_in(("a.py", source)) for source in (RIGHT, SLOW)]
        client.wait(addresses[1], being_checked)
        addresses += [client.hand_in(("a.py", source)) for source in (WRONG, RIGHT)]
        first.kill()
    assert list(tmp_path.glob("uploads/*"))
    with Server(tmp_path, students_copy, port=first.port) as second:
        assert second.link == first.link
        results = [client.result(address) for address in addresses]
    assert [(r["status"], r["score"]) for r in results] == [("graded", n) for n in (6, 0, 0, 6)]


@pytest.mark.parametrize(("ending", "starts"), [("kill", 1), ("terminate", 0)])
def test_only_a_crash_counts_against_an_upload(students_copy, tmp_path, ending, starts):
    with Server(tmp_path, students_copy) as server:
        client = Client(server)
        address = client.hand_in(("a.py", SLOW))
        (ticket,) = tmp_path.glob("uploads/*/ticket.json")
        client.wait(address, lambda _: '"starts":1' in ticket.read_text())
        getattr(server.process, ending)()
        assert server.process.wait() == (-9 if starts else 0)
    with open_state(tmp_path) as state:
        assert [ticket.starts for ticket in state.recover()] == [starts]


def test_a_restart_settles_what_it_cannot_check(students_copy, tmp_path):
    with open_state(tmp_path) as state:
        poison = store(state, starts=limits.STARTS)
        unlucky = store(state, starts=limits.STARTS - 1)
        withdrawn = store(state, assignment="last-week")
    with Server(tmp_path, students_copy) as server:
        client = Client(server)
        addresses = [f"{server.root}results/{each.id}" for each in (poison, unlucky, withdrawn)]
        results = [client.result(address) for address in addresses]
        assert [result["score"] for result in results] == [None, 6, None]
        assert "so it gave up" in client.get(addresses[0]).text
        assert "no longer checked here" in client.get(addresses[2]).text


def test_old_and_surplus_results_are_deleted(tmp_path, monkeypatch):
    with open_state(tmp_path) as state:
        tickets = [store(state) for _ in range(3)]
        for ticket, hours in zip(tickets, (0, 1, limits.RESULT_HOURS + 1), strict=True):
            state.save_result(ticket, StoredResult("double", b"{}"))
            os.utime(tmp_path / "results" / ticket.id, (time.time() - hours * 3600,) * 2)
        state.expire()
        assert {path.name for path in tmp_path.glob("results/*")} == {t.id for t in tickets[:2]}
        monkeypatch.setattr(limits, "STORED_RESULTS", 1)
        state.expire()
        assert [path.name for path in tmp_path.glob("results/*")] == [tickets[0].id]


def test_an_upload_that_cannot_be_stored_leaves_nothing_and_holds_no_place(tmp_path):
    class Failing(io.BytesIO):
        def read(self, size=-1):
            raise OSError(errno.ENOSPC, "No space left on device")

    with open_state(tmp_path) as state:
        dispatcher = Dispatcher(state, {})
        for _ in range(limits.ONE_BROWSER.unfinished + 1):
            with pytest.raises(OSError, match="No space"):
                dispatcher.accept("double", "ada", {"a.py": io.BytesIO(b""), "b.py": Failing()})
    assert [*tmp_path.glob("incoming/*"), *tmp_path.glob("uploads/*")] == []


@pytest.mark.parametrize(
    ("name", "cause"), [("thesis.tex", "holds other files"), ("format", "cannot read")]
)
def test_a_folder_that_is_not_ours_is_left_alone(tmp_path, name, cause):
    (tmp_path / name).write_text("grader serve 2\n")
    with pytest.raises(InputError, match=cause), open_state(tmp_path):
        pass
    assert [path.name for path in tmp_path.iterdir()] == [name]
