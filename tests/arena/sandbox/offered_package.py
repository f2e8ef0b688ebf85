"""A package that the host offers to bots, which is one way for a host's folder to be mounted."""


def offer_package(site):
    """The folder of a new package `offered`, and the settings that offer it."""
    package, about = site / "offered", site / "offered-1.0.dist-info"
    for folder in (package, about):
        folder.mkdir(parents=True)
        folder.chmod(0o755)
    (package / "__init__.py").touch()
    (package / "__init__.py").chmod(0o644)
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: offered\nVersion: 1.0\n")
    (about / "RECORD").write_text("offered/__init__.py,,\n")
    return package, {"PYTHONPATH": str(site), "ARENA_BOT_PACKAGES": "offered"}
