"""A script that reads a workbook from standard input, and prints its visible sheets as JSON.

calamine allocates every cell up to a sheet's last, so a 5 KB file with one stray cell can take
gigabytes or abort the process. That is why it runs here, under limits, and not in the server.
"""

import json
import resource
import sys
from contextlib import suppress
from io import BytesIO

DAMAGED, TOO_LARGE = 3, 4  # exit codes

_LIMITS = {resource.RLIMIT_DATA: 100_000_000, resource.RLIMIT_CPU: 3, resource.RLIMIT_CORE: 0}
_MOST_OUTPUT = 1_500_000  # bytes


def main() -> int:
    from python_calamine import CalamineError, SheetTypeEnum, SheetVisibleEnum, load_workbook

    for kind, most in _LIMITS.items():
        with suppress(ValueError):  # The system's own limit may be lower already.
            resource.setrlimit(kind, (most, most))
    sheets = []
    try:
        book = load_workbook(BytesIO(sys.stdin.buffer.read()))
        for about in book.sheets_metadata:
            if (about.typ, about.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                rows = enumerate(sheet.to_python(skip_empty_area=False), 1)
                texts = ((line, list(map(_text, cells))) for line, cells in rows)
                sheets.append((about.name, [row for row in texts if "".join(row[1]).strip()]))
        output = json.dumps(sheets, ensure_ascii=False).encode()
    except MemoryError:
        return TOO_LARGE
    except BaseException as error:  # A panic in calamine is not an Exception.
        too_large = isinstance(error, CalamineError) and "limit exceeded" in str(error)
        return TOO_LARGE if too_large else DAMAGED
    if len(output) > _MOST_OUTPUT:
        return TOO_LARGE
    sys.stdout.buffer.write(output)
    return 0


def _text(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value)


if __name__ == "__main__":
    sys.exit(main())
