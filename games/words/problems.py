"""The limits on a word list, and why one is refused."""

from games.text import BadInput, Code

MIN_WORDS = 25
MAX_WORDS = 5000
MAX_LINES = 70_000
MAX_CELLS = 100_000
MAX_BYTES = 500_000
MAX_UNPACKED_BYTES = 10_000_000
LONGEST_WORD = 30


class ListProblem(Code):
    UNREAD_KIND = "This file is {kind}, which we cannot read."
    ARCHIVE = "a .zip archive"
    DOCUMENT = "an older Office document (.doc)"
    OPEN_DOCUMENT = "an OpenDocument text or presentation (.odt or .odp)"
    IWORK = "a Numbers or Pages file"
    WORD = "a Word document (.docx)"
    SLIDES = "a presentation (.pptx)"
    MARKUP = "a web page or XML"
    PDF = "a PDF"
    RICH_TEXT = "a rich text (.rtf) document"
    PICTURE = "a picture"
    COMPRESSED = "a compressed archive"
    BINARY = "This file is binary, or text that cannot be decoded."
    DAMAGED = "This workbook is damaged, was cut short, or has a password."
    HUGE_WORKBOOK = "This workbook holds far more than a word list. Copy the words to a new one."
    SAVE_AS_TEXT = "Save or export the list as .xlsx, .ods, .csv or .txt, or paste the words in."
    LONG_ENTRY = "Line {line} has an entry of more than {most} characters: {entry}"
    STRAY_QUOTE = (
        "Line {line} has a quotation mark that does not enclose a whole entry: {entry}. Remove it."
    )
    TOO_FEW = "A board needs at least {least} different words, and the list has {count}."
    SEPARATE = "Put each word on its own line, or commas between them."
    TOO_MANY = "The list has more than {most:,} different words, the limit."
    TOO_MANY_LINES = "The list has more than {most:,} lines, the limit."
    TOO_MANY_CELLS = "The list has more than {most:,} cells. Copy the words to a new file."
    TOO_LARGE = "The list is larger than {most} KB, the limit."
    NO_COLUMN = "The list has no column {column}. It has {columns}."
    LOST_LETTER = (
        "Line {line} has a letter that was lost when the list was saved: {entry}. Correct it, and"
        " save the list as UTF-8."
    )


class BadList(BadInput):
    """A word list that cannot be used."""
