"""A toolchain that takes no time to make, for builds that are shell scripts."""

import io
import zipfile
from pathlib import Path

from spades_arena.hosting.toolchains.compilers import Compiler
from spades_arena.hosting.toolchains.store import Toolchain, replacing

BOT = (
    "from spades_protocol import Bot, run\n"
    "class Plain(Bot):\n"
    "    def bid(self, view): return 3\n"
    "    def play(self, view): return view.legal_cards[0]\n"
    "run(Plain)\n"
)
MAKE_THE_BOT = "cp plain.txt built.py"


def add_shell_toolchain(home):
    """It goes by the name of C++, since a script's language is that of the files beside it."""
    with replacing(home, "cpp") as folder:
        toolchain = Toolchain("cpp", Compiler("1", (Path("/bin/sh"),)), folder)
        toolchain.save()
    return toolchain


def scripted(script=MAKE_THE_BOT):
    """The files of a bot whose build is that script."""
    return {
        "bot.toml": 'build = ["sh", "build.sh"]\nrun = ["python", "built.py"]\n',
        "build.sh": f"set -e\n{script}\n",
        "plain.txt": BOT,
        "main.cc": "",
    }


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return packed.getvalue()


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder
