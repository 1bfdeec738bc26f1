"""The built-in reader against labelled pages: the invented ones, and real ones that lie beside the checkout."""

from tests.accuracy.measure import INVENTED, PAGE_FACTS, measure_reader
from tests.benchmarks.timing import scratch
from tests.support.commands import SHARED


def measure():
    folders = {"the invented pages": INVENTED}
    folders |= {f"../shared/data/{name}": SHARED / "data" / name for name in ("pages", "corpus")}
    for title, folder in folders.items():
        if not folder.is_dir():
            yield f"the built-in reader on {title}", "not measured, as that folder is not there", "none"
            continue
        with scratch() as place:
            tally = measure_reader(folder, place)
        figures = tally.figures()
        counts = f"{tally.found} picks found, {len(tally.false)} false, {len(tally.missed)} missed"
        facts = _taken(figures, PAGE_FACTS)
        yield f"the built-in reader on {title}", f"{_taken(figures, ('precision', 'recall'))}: {counts}", "none"
        yield "  its page facts", facts, "none"
        if figures:
            yield "  the fields of its picks", _taken(figures, sorted(figures)), "none"


def _taken(figures, names):
    return ", ".join(f"{name} {figures.pop(name):.3f}" for name in names if name in figures)
