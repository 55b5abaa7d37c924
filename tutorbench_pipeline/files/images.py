"""Image files. One is checked once, known by its content, and read again only to be sent or shown."""

import hashlib
import io
import warnings
from base64 import b64encode
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.files.atomic import replacing
from tutorbench_pipeline.files.limits import MAX_IMAGE_BYTES, MAX_IMAGE_SIDE

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")

_FORMATS = ("PNG", "JPEG", "WEBP")
_ORIENTATION = 0x0112
# The tightest limits among the APIs: Anthropic's on a side, and 5 MB in base64 where clouds host it.
_SENT_SIDE, _SENT_BYTES = 2000, 3_750_000
_SHOWN_SIDE, _SHOWN_BYTES = 1400, 200_000


@dataclass(frozen=True)
class Encoded:
    format: str
    """`png`, `jpeg` or `webp`."""
    data: bytes = field(repr=False)

    @property
    def media_type(self) -> str:
        return f"image/{self.format}"

    @property
    def base64(self) -> str:
        return b64encode(self.data).decode()

    @property
    def data_url(self) -> str:
        return f"data:{self.media_type};base64,{self.base64}"

    def save(self, folder: Path, stem: str) -> Path:
        with replacing(path := folder / f"{stem}.{self.format}") as draft:
            draft.write_bytes(self.data)
        return path


@dataclass(frozen=True)
class Picture:
    hash: str
    """SHA-256 of the file. Paid keys hold it."""
    width: int
    height: int
    source: Path | bytes = field(compare=False, repr=False)

    @property
    def sent_size(self) -> tuple[float, float]:
        scale = min(1, _SENT_SIDE / max(self.width, self.height))
        return self.width * scale, self.height * scale

    def sent(self) -> Encoded:
        """The file as it is, unless it is too large for some API or lies on its side."""
        return _fitted(self, _SENT_SIDE, _SENT_BYTES, _FORMATS)

    def shown(self) -> Encoded:
        """Small enough for a report, in a format that a workbook can hold."""
        return _fitted(self, _SHOWN_SIDE, _SHOWN_BYTES, ("PNG", "JPEG"))

    def in_memory(self) -> "Picture":
        """For one whose file is about to go."""
        return replace(self, source=self.data())

    def data(self) -> bytes:
        if isinstance(self.source, bytes):
            return self.source
        data = _read(self.source)
        if hashlib.sha256(data).hexdigest() != self.hash:
            raise InputError.at("this image changed while the command ran. Run it again.", self.source)
        return data


def read_picture(path: Path) -> Picture:
    data = _read(path)
    return Picture(hashlib.sha256(data).hexdigest(), *_checked_size(data, path), path)


def _read(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_IMAGE_BYTES:
            limit = MAX_IMAGE_BYTES // 2**20
            raise InputError.at(
                f"this image is over the limit of {limit} MB. Shrink it, or save it as JPEG.", path
            )
        return path.read_bytes()
    except OSError as error:
        raise InputError.at(f"cannot be read: {error.strerror}.", path) from None


def _checked_size(data: bytes, path: Path) -> tuple[int, int]:
    from PIL import Image, UnidentifiedImageError

    message = f"this image is over the limit of {MAX_IMAGE_SIDE:,} pixels a side. Crop or shrink it."
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_FORMATS) as image,
        ):
            if max(image.size) <= MAX_IMAGE_SIDE:
                # Loading alone would pass a PNG whose end is missing, or whose checksums are wrong.
                image.verify()
                Image.open(io.BytesIO(data), formats=_FORMATS).load()
                return image.size
    except Image.DecompressionBombError:
        pass
    except UnidentifiedImageError:
        message = "this is not a PNG, JPEG or WebP image, or it is damaged. Save it again as one of those."
    except Exception:  # Each decoder raises its own kinds.
        message = "this image is damaged or cut short. Copy or save it again."
    raise InputError.at(message, path)


@lru_cache(maxsize=32)
def _fitted(picture: Picture, side: int, most_bytes: int, formats: tuple[str, ...]) -> Encoded:
    from PIL import Image, ImageOps

    data = picture.data()
    image = Image.open(io.BytesIO(data), formats=_FORMATS)
    # A phone stores a photo as it was held, with a note to turn it that not every model reads.
    is_upright = image.getexif().get(_ORIENTATION, 1) == 1
    fits = max(image.size) <= side and len(data) <= most_bytes
    if fits and is_upright and image.format in formats and image.mode != "CMYK":
        return Encoded(str(image.format).lower(), data)
    upright = ImageOps.exif_transpose(image).convert("RGBA")
    upright.thumbnail((side, side), Image.Resampling.LANCZOS)
    flat = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright).convert("RGB")
    for name in ("png", "jpeg") if image.format == "PNG" else ("jpeg",):
        flat.save(file := io.BytesIO(), name, quality=85)
        if file.tell() <= most_bytes:
            break
    return Encoded(name, file.getvalue())
