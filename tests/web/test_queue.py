import itertools

import pytest

from grader.web.selfcheck import limits
from grader.web.selfcheck.queue import FairQueue, OverLimitError, Ticket

_IDS = itertools.count()


def send(queue, browser="", name="main.cpp", at=0):
    ticket = Ticket(str(next(_IDS)), "hw", name, browser, at)
    queue.admit(ticket)
    queue.add(ticket)
    return ticket


def drain(queue):
    taken = []
    while ticket := queue.take():
        taken.append(ticket)
        queue.finish(ticket)
    return taken


def test_browsers_take_turns_and_those_without_a_cookie_share_one():
    queue = FairQueue()
    senders = [("", "x"), ("", "x"), ("", "y"), ("a", "1"), ("a", "2"), ("a", "3"), ("b", "4")]
    tickets = [send(queue, *sender) for sender in senders]
    promised = sorted(tickets, key=lambda ticket: queue.place(ticket.id)[1])
    assert [ticket.name for ticket in promised] == ["x", "1", "4", "y", "2", "x", "3"]
    assert drain(queue) == promised


def test_one_sender_never_has_two_workers():
    queue = FairQueue()
    first, second = send(queue, "a", "1.cpp"), send(queue, "a", "2.cpp")
    assert (queue.take(), queue.take()) == (first, None)
    assert (queue.place(first.id), queue.place(second.id)) == ((first, 0), (second, 1))
    queue.finish(first)
    assert (queue.place(first.id), queue.take()) == (None, second)


def test_a_flood_without_cookies_leaves_room_and_a_turn_for_others():
    queue = FairQueue()
    for _ in range(limits.ONE_NAME_WITHOUT_COOKIE.unfinished):
        send(queue)
    with pytest.raises(OverLimitError, match="this name"):
        send(queue)
    assert queue.place(send(queue, name="other.cpp").id)[1] == 2
    with pytest.raises(OverLimitError, match="200 uploads with no cookie"):
        for number in range(limits.WITHOUT_COOKIE.unfinished):
            send(queue, name=str(number))
    assert queue.place(send(queue, "a").id)[1] == 2


def test_a_full_queue_is_nobodys_own_fault_and_opens_again():
    queue = FairQueue()
    for number in range(limits.EVERYONE.unfinished):
        send(queue, str(number))
    with pytest.raises(OverLimitError, match="400 uploads from the class") as refusal:
        send(queue, "late")
    assert not refusal.value.own_fault
    queue.finish(queue.take())
    assert queue.place(send(queue, "late").id)[1] == limits.EVERYONE.unfinished


def test_the_rate_counts_the_last_minute():
    queue = FairQueue()
    for second in range(limits.ONE_BROWSER.per_minute):
        send(queue, "a", at=second)
        drain(queue)
    with pytest.raises(OverLimitError, match="in the last minute"):
        send(queue, "a", at=59)
    accepted = [send(queue, "b", at=59), send(queue, "a", at=60)]
    assert drain(queue) == accepted
