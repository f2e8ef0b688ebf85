"""One package for each house bot.

These are copied into bot archives and run in the sandbox like anyone's code. So they import only
the engine, the SDK, numpy, the judge and, by relative imports, each other.
"""
