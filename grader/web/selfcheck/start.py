"""Starting the server, and stopping it."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path

from grader.web.selfcheck.assignments import load_originals, prepare
from grader.web.selfcheck.dispatcher import Dispatcher
from grader.web.selfcheck.state import open_state
from grader.web.selfcheck.views import create_site
from grader.web.server import is_loopback, listen, run_site

# With one worker, one slow program would hold up the class.
_FEWEST_WORKERS = 2

_log = logging.getLogger(__name__)


def serve_self_check(
    assignments: Sequence[str],
    address: tuple[str, int],
    state_folder: Path,
    cores: int,
    announce: Callable[[str], None],
) -> None:
    """Serve until told to stop. `announce` gets the course link once it works."""
    originals = load_originals(assignments, state_folder)
    with open_state(state_folder) as state, listen(*address) as listener:
        served = {each.settings.name: prepare(each, state.assignments) for each in originals}
        dispatcher = Dispatcher(state, served)
        site = create_site(state, served, dispatcher)
        if not is_loopback(listener):
            _log.warning("Other machines can connect, over plain HTTP. Put a TLS proxy in front.")
        with dispatcher.running(max(cores, _FEWEST_WORKERS)):
            run_site(site, listener, announce)
