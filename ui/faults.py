"""How the ways in tell of a failure that nobody foresaw."""

from app.errors import MemlensError
from app.faults import fault_in_brief, fault_report
from app.translation import tr


class UnexpectedError(MemlensError):
    """Stands in for a fault of ours, whose own text may quote a memory."""

    code = "unexpected"

    def __init__(self, error: BaseException) -> None:
        super().__init__(
            tr(
                "Something went wrong inside Memlens and this could not be finished. If you report "
                "it, please quote: {fault}.",
                fault=fault_in_brief(error),
            )
        )
        self.report = fault_report(error)
