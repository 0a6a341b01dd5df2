"""Files on a disk that every worker sees, or in an object store that PyArrow knows."""

import os
import uuid

from pyarrow import ArrowException, NativeFile
from pyarrow.fs import FileInfo, FileSelector, FileSystem, FileType, LocalFileSystem

from arabic_coref.errors import InputError, one_line


def absolute(location: str) -> str:
    """The same place, named so that a worker in another folder finds it."""
    return location.rstrip("/") if "://" in location else os.path.abspath(location)


def _locate(location: str) -> tuple[FileSystem, str]:
    try:
        return FileSystem.from_uri(location) if "://" in location else (LocalFileSystem(), location)
    except ArrowException as error:
        raise InputError(f"{location}: cannot be opened ({one_line(error)})") from None


def list_files(location: str) -> dict[str, int]:
    """The size of the file at `location`, or of each file below it. Empty if nothing is there."""
    system, path = _locate(location)
    found: list[FileInfo] = [system.get_file_info(path)]
    if found[0].type == FileType.Directory:
        found = system.get_file_info(FileSelector(path, recursive=True))
    return {location + info.path.removeprefix(path): info.size for info in found if info.is_file}


def open_file(location: str) -> NativeFile:
    system, path = _locate(location)
    return system.open_input_file(path)


def read_file(location: str) -> bytes:
    with open_file(location) as file:
        return file.read()


def write_file(location: str, content: bytes) -> None:
    """The file takes its name only when it is whole."""
    system, path = _locate(location)
    folder = os.path.dirname(path)
    system.create_dir(folder)
    partial = f"{folder}/.{uuid.uuid4().hex}.partial"
    with system.open_output_stream(partial) as stream:
        stream.write(content)
    system.move(partial, path)
