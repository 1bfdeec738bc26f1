"""What a checker should know of a whole page. It is said once, and not on each proposal."""

from ledger.recommendations.parsing.document import Document
from ledger.recommendations.readers.cautions import page_cautions

_MOST_KEPT = 100


class PageNotices:
    """Finding them reads every block, so they are kept, and another thread may ask ahead."""

    def __init__(self) -> None:
        self._by_capture: dict[int, list[str]] = {}

    def of(self, capture_id: int, document: Document) -> list[str]:
        if len(self._by_capture) > _MOST_KEPT:
            self._by_capture = {}
        if (notices := self._by_capture.get(capture_id)) is None:
            notices = self._by_capture[capture_id] = [caution.text for caution in page_cautions(document)]
        return notices
