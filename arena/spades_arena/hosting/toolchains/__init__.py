"""Building a bot from its source on a server.

A host prepares each language once (`setup`, `compilers`), which leaves a toolchain on its disk
(`store`). An upload that is source (`uploads`) is then built in a sandbox (`build`, `inside`).
"""
