"""Plain pictures to upload, and a check of their colours that allows for JPEG."""

import io

from PIL import Image

RED, GREEN = (200, 0, 0), (0, 160, 0)


def picture(colour, size=(900, 1200), kind="PNG", mode="RGB", **options):
    Image.new(mode, size, colour).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def near(found, colour):
    return all(abs(a - b) < 12 for a, b in zip(found, colour, strict=False))
