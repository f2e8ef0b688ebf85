import os

from honest import Honest, run

NOISE = b"\xff\xfe\x1b[2J\x1b]0;title\x07\xc2\x9b\r\x00".ljust(32, b"\x80") * 2**15


class Flooder(Honest):
    def bid(self, view):
        os.write(1, b"the start\n")
        for _ in range(100):
            os.write(1, NOISE)
            os.write(2, NOISE)
        os.write(2, b"the end\n")
        return 3


run(Flooder)
