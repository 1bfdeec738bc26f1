import io
import lzma
import random
import tarfile

import tar_xz


def test_the_archive_is_one_xz_stream_and_the_same_from_kept_blocks(tmp_path, monkeypatch):
    monkeypatch.setattr(tar_xz, "_LARGE", 500)
    folder, cache = tmp_path / "program", tmp_path / "cache"
    (folder / "é").mkdir(parents=True)
    # So many that the count of blocks takes two bytes; with sizes on, and to either side of, tar's block size.
    contents = {f"é/{size}": b"\x7fELF" + random.Random(size).randbytes(size) for size in range(480, 570)}
    for name, content in {**contents, "empty": b""}.items():
        (folder / name).write_bytes(content)
    (folder / "a link").symlink_to("empty")

    def pack():
        tar_xz.write(folder, "top", tmp_path / "out", mtime=7, programs=[folder / "é/500"], cache=cache)
        return (tmp_path / "out").read_bytes()

    packed, reader = pack(), lzma.LZMADecompressor()
    with tarfile.open(fileobj=io.BytesIO(reader.decompress(packed))) as archive:
        assert (reader.eof, reader.unused_data) == (True, b"")
        assert {name: archive.extractfile(f"top/{name}").read() for name in contents} == contents
        assert [entry.name for entry in archive if entry.isfile() and entry.mode & 0o111] == ["top/é/500"]
        assert {(entry.uid, entry.mtime) for entry in archive} == {(0, 7)}
        assert archive.getmembers()[-1].linkname == "empty"
    monkeypatch.delattr(lzma, "compress")
    assert pack() == packed
