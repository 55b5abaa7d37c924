"""A workbook's tab of images, one below another, for reports and grading sheets."""

from collections.abc import Iterable
from io import BytesIO
from typing import Any

IMAGES_TAB = "Images"

_WIDEST, _TALLEST, _ROW_PIXELS = 900, 700, 20


def add_image_tab(book: Any, images: Iterable[tuple[str, bytes]]) -> None:
    """Takes an XlsxWriter workbook, and each image's caption and PNG or JPEG. With none, adds nothing."""
    tab, row = None, 0
    for caption, data in images:
        from PIL import Image

        if tab is None:
            tab, bold = book.add_worksheet(IMAGES_TAB), book.add_format({"bold": True})
            tab.hide_gridlines(2)
        image = Image.open(BytesIO(data))
        scale = min(1, _WIDEST / image.width, _TALLEST / image.height)
        # XlsxWriter goes by the file's resolution, and screenshots state all sorts.
        x_scale, y_scale = (scale * (dpi or 96) / 96 for dpi in image.info.get("dpi", (96, 96)))
        tab.write_string(row, 0, caption, bold)
        options = {
            "image_data": BytesIO(data),
            "x_scale": x_scale,
            "y_scale": y_scale,
            "description": caption,
        }
        tab.insert_image(row + 1, 0, "image", options)
        row += int(image.height * scale / _ROW_PIXELS) + 3
