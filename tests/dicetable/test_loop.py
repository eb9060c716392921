"""The loop keeps stepping, whatever the machine does to its timing."""

from dicerules import Femti
from dicetable.core.events import PageActivity
from dicetable.core.threads import in_thread


def test_a_wait_for_an_event_ends_even_if_its_time_is_up_before_it_begins(table_for):
    loop = table_for(Femti.start(["Ada", "Bo"])).loop
    loop.listeners.clear()

    def step_and_step():
        for _ in range(3000):
            loop.put(PageActivity.FIXING)
            loop.step()
            # As when a busy machine holds the thread up for longer than a tick.
            loop.step(timeout=1e-9)
        return "never stuck"

    assert in_thread("loop", step_and_step).result(timeout=60) == "never stuck"
