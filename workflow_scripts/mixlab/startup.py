"""Little garbage collection during start-up.

Importing libraries and building the graph of jobs make many objects and no garbage. Searching them
would take a quarter of the time.
"""

import gc

USUAL_THRESHOLD = gc.get_threshold()


def begin_starting() -> None:
    gc.set_threshold(200_000)


def finish_starting() -> None:
    """Collect garbage as usual from here on, but never search what exists already."""
    gc.freeze()
    gc.set_threshold(*USUAL_THRESHOLD)
