"""Small invented PDFs, written out by their operators."""

SCAN = b"q 612 0 0 792 0 0 cm BI /W 2 /H 64 /BPC 8 /CS /G /F /AHx ID " + b"00ffff00" * 32 + b"> EI Q\n"


def text_at(x, y, text, size=11, font="R", before=""):
    return f"q {before} BT /{font} {size} Tf {x} {y} Td ({text}) Tj ET Q\n".encode("cp1252")


def pdf(*pages, attributes=""):
    fonts = " ".join(
        f"/{key} << /Type /Font /Subtype /Type1 /BaseFont /{name} /Encoding /WinAnsiEncoding >>"
        for key, name in (("R", "Helvetica"), ("B", "Helvetica-Bold"))
    )
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [b"<< /Type /Catalog /Pages 2 0 R >>", f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>".encode()]
    for drawn in pages:
        page = f"/MediaBox [0 0 612 792] /Resources << /Font << {fonts} >> >> /Contents {len(objects) + 2} 0 R"
        objects.append(f"<< /Type /Page /Parent 2 0 R {page} {attributes} >>".encode())
        objects.append(b"<< /Length %d >>\nstream\n%s\nendstream" % (len(drawn), drawn))
    file, table = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, each in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(file)
        file += b"%d 0 obj\n%s\nendobj\n" % (number, each)
    return file + table + b"trailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF" % (len(objects) + 1, len(file))


GUIDE = pdf(
    text_at(72, 700, "The best electric kettles", 22, "B")
    + text_at(72, 670, "By Tamsin Example")
    + text_at(72, 645, "4 March 2026")
    + text_at(72, 620, "We may earn a commission when you buy through our links.")
    + b"0 g 70 574 470 18 re f\n"
    + b"".join(text_at(x, 580, text, font="B", before="1 g") for x, text in ((72, "Model"), (250, "Verdict")))
    + text_at(72, 560, "Aster Boil 2")
    + text_at(250, 560, "The quietest that")
    + text_at(250, 547, "we have heard")
    + text_at(300, 30, "1"),
    text_at(72, 700, "Best overall: Aster Boil 2", 16, "B")
    + text_at(72, 675, "We recommend the Aster Boil 2 for most kitchens. It has a quiet ele-")
    + text_at(72, 662, "ment, and a lid that opens wide.")
    + text_at(72, 635, "• Holds a litre")
    + text_at(300, 30, "2"),
)
