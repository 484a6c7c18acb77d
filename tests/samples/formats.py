"""Just enough of PNG and FITS to read what the samples write, with none of the libraries that wrote it."""

import struct
import zlib
from pathlib import Path

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
FITS_BLOCK = 2880


def paeth(left: int, up: int, corner: int) -> int:
    return min(left, up, corner, key=lambda each: abs(left + up - corner - each))


def read_png(path: Path) -> list[bytes]:
    """The rows of a picture with 8 bits a channel, as their first channel."""
    data, at, packed = path.read_bytes(), len(PNG_SIGNATURE), b""
    width, height, depth, colour = struct.unpack_from(">IIBB", data, at + 8)
    assert data.startswith(PNG_SIGNATURE) and depth == 8
    while at < len(data):
        length, kind = struct.unpack_from(">I4s", data, at)
        packed += data[at + 8 : at + 8 + length] if kind == b"IDAT" else b""
        at += length + 12
    step = {0: 1, 2: 3, 6: 4}[colour]
    raw, stride, rows = zlib.decompress(packed), 1 + width * step, [bytes(width + 1)]
    for start in range(0, height * stride, stride):
        above, row, method = rows[-1], bytearray(1), raw[start]
        for x, value in enumerate(raw[start + 1 : start + stride : step]):
            left, up = row[x], above[x + 1]
            guess = paeth(left, up, above[x]) if method == 4 else (0, left, up, (left + up) // 2)[method]
            row.append((value + guess) % 256)
        rows.append(bytes(row))
    return [row[1:] for row in rows[1:]]


def write_png(path: Path, rows: list[bytes]) -> None:
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 0, 0, 0, 0),
        b"IDAT" + zlib.compress(b"".join(b"\0" + row for row in rows)),
        b"IEND",
    ]
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    path.write_bytes(PNG_SIGNATURE + b"".join(framed))


def read_fits(path: Path) -> tuple[dict[str, str], list[float]]:
    """The header and the values of a cube of floats whose header is one block."""
    data = path.read_bytes()
    cards = [data[at : at + 80].decode("ascii") for at in range(0, FITS_BLOCK, 80)]
    header = {card[:8].strip(): card[10:].split(" /")[0].strip(" '") for card in cards}
    assert "END" in header and header["BITPIX"] == "-32" and len(data) % FITS_BLOCK == 0
    count = int(header["NAXIS1"]) * int(header["NAXIS2"]) * int(header["NAXIS3"])
    return header, list(struct.unpack_from(f">{count}f", data, FITS_BLOCK))
