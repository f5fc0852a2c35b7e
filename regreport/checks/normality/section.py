"""What the report shows between the verdict and the lessons of the tests."""

from regreport.document.writer import Blocks, Writer


def blocks(w: Writer) -> Blocks:
    yield w.picture("qq")
