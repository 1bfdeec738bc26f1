"""Trains the built-in reader on folders of labelled pages, laid out as tests/accuracy/invented is.

pip install ".[train]"
python -m tests.accuracy.training FOLDER... [--validate]
"""

import argparse
from pathlib import Path

import resources
from ledger.recommendations.readers.rules.learned import FILE, Learned
from tests.accuracy.measure import INVENTED
from tests.accuracy.training.boosting import grow
from tests.accuracy.training.examples import lexicon_of, prepare, read_folder
from tests.accuracy.training.short_pages import short_pages
from tests.accuracy.training.validation import tally, unseen_chances

_SHORT_PAGES = 120
_SHOWN = ("precision", "recall", "whole", "category", "award", "rank")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument(
        "--validate", action="store_true", help="cross-validate the first folder by site; write nothing"
    )
    arguments = parser.parse_args()
    first, *others = (list(read_folder(folder)) for folder in (*arguments.folders, INVENTED))
    labelled = first + [each for folder in others for each in folder]
    lexicon = lexicon_of(labelled)
    pages = [prepare(label, document, lexicon) for label, document in (*labelled, *short_pages(_SHORT_PAGES))]
    if arguments.validate:
        figures = tally(pages[: len(first)], unseen_chances(pages)[: len(first)]).figures()
        print(", ".join(f"{name} {figures[name]:.3f}" for name in _SHOWN if name in figures))
    else:
        features = next(page.clues.features for page in pages if page.rows)
        Learned(features, grow(pages), lexicon).save(Path(resources.__file__).parent / FILE)


if __name__ == "__main__":
    main()
