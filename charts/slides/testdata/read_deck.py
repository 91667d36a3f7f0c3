"""Prints what python-pptx finds in a deck, as JSON."""

import io
import json
import re
import sys
import zipfile
from typing import Any

from pptx import Presentation


def workbook_numbers(chart: Any) -> list[float]:
    with zipfile.ZipFile(io.BytesIO(chart.part.chart_workbook.xlsx_part.blob)) as book:
        sheet = book.read("xl/worksheets/sheet1.xml").decode()
    return [float(value) for value in re.findall(r"<v>([^<]*)</v>", sheet)]


def describe(shape: Any) -> dict[str, Any]:
    found: dict[str, Any] = {
        "Kind": "box",
        "Alt": shape._element.xpath(".//p:cNvPr")[0].get("descr", ""),
        "Right": (shape.left + shape.width) / 12700,
        "Bottom": (shape.top + shape.height) / 12700,
    }
    if shape.is_placeholder:
        found["Kind"] = shape.placeholder_format.type.name
    if shape.has_text_frame:
        found["Text"] = shape.text_frame.text
    elif getattr(shape, "has_chart", False):
        found["Kind"] = "chart"
        found["Series"] = {series.name: list(series.values) for series in shape.chart.plots[0].series}
        found["Workbook"] = workbook_numbers(shape.chart)
    elif getattr(shape, "has_table", False):
        found["Kind"] = "table"
        found["Text"] = "\n".join("|".join(cell.text for cell in row.cells) for row in shape.table.rows)
    else:
        found["Kind"] = "picture"
        found["Pixels"] = shape.image.size[0]
    return found


def main(path: str) -> None:
    slides = [
        {
            "Layout": slide.slide_layout.name,
            "Title": slide.shapes.title.text if slide.shapes.title is not None else "",
            "Notes": slide.notes_slide.notes_text_frame.text if slide.has_notes_slide else "",
            "Shapes": [describe(shape) for shape in slide.shapes],
        }
        for slide in Presentation(path).slides
    ]
    json.dump(slides, sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1])
