"""Usage: joined-names.py FOLDER MOUNT_POINT

Shows a folder as macOS would: a name keeps its spelling, and answers to any letter case or Unicode
composition.
"""

import os
import sys
import unicodedata

from fusepy import FUSE, Operations

STAT_FIELDS = ("ino", "mode", "nlink", "uid", "gid", "size")


def fold(name):
    return unicodedata.normalize("NFC", name).lower()


def real(path):
    found = sys.argv[1]
    for name in filter(None, path.split("/")):
        if os.path.isdir(found) and not os.path.lexists(f"{found}/{name}"):
            name = next((one for one in os.listdir(found) if fold(one) == fold(name)), name)
        found = f"{found}/{name}"
    return found


def passed_on(call):
    return lambda self, path, *rest: call(real(path), *rest)


class JoinedNames(Operations):
    use_ns = True

    chmod = passed_on(os.chmod)
    chown = passed_on(os.lchown)
    mkdir = passed_on(os.mkdir)
    open = passed_on(os.open)
    readlink = passed_on(os.readlink)
    rmdir = passed_on(os.rmdir)
    unlink = passed_on(os.unlink)
    create = passed_on(lambda path, mode: os.open(path, os.O_RDWR | os.O_CREAT, mode))
    link = passed_on(lambda path, source: os.link(real(source), path))
    readdir = passed_on(lambda path, _: [".", "..", *os.listdir(path)])
    symlink = passed_on(lambda path, target: os.symlink(target, path))
    truncate = passed_on(lambda path, length, _=None: os.truncate(path, length))
    utimens = passed_on(lambda path, times: os.utime(path, ns=times, follow_symlinks=False))

    def getattr(self, path, handle=None):
        stats = os.lstat(real(path))
        times = {f"st_{one}time": getattr(stats, f"st_{one}time_ns") for one in "amc"}
        return times | {f"st_{field}": getattr(stats, f"st_{field}") for field in STAT_FIELDS}

    def statfs(self, path):
        stats = os.statvfs(real(path))
        return {name: getattr(stats, name) for name in dir(stats) if name.startswith("f_")}

    def rename(self, old, new):
        folder, name = os.path.split(new)
        os.rename(real(old), f"{real(folder)}/{name}" if real(old) == real(new) else real(new))

    def read(self, path, size, offset, handle):
        return os.pread(handle, size, offset)

    def write(self, path, data, offset, handle):
        return os.pwrite(handle, data, offset)

    def release(self, path, handle):
        os.close(handle)


# The kernel must not remember a name, since another spelling may change what it leads to.
FUSE(JoinedNames(), sys.argv[2], use_ino=True, entry_timeout=0, attr_timeout=0)
