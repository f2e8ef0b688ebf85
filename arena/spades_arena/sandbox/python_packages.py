"""The few packages of the arena's own environment that a sandboxed Python may import."""

from functools import cache
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import Final

from spades_arena.errors import HostError

from .platforms import BUILT_IN_PACKAGES, EXTRA_PACKAGES_VARIABLE, extra_packages, offered_folder

JUDGE_PLACE: Final = "spades_arena/judge"
_MODULES: Final = (
    "spades_engine",
    "spades_protocol",
    "spades_arena.judge",
    "grpc",
    "typing_extensions",
    "google.protobuf",
    "google._upb",
    "numpy",
)


@cache
def package_paths() -> dict[str, Path]:
    """Each file or folder to mount, by its place on the sandbox's Python path."""
    paths = {}
    for module in _MODULES:
        spec = find_spec(module)
        if spec is None:
            continue
        path = Path(next(iter(spec.submodule_search_locations or [str(spec.origin)])))
        paths[Path(*module.split(".")).with_name(path.name).as_posix()] = path
        if (bundled := path.with_name(f"{path.name}.libs")).is_dir():
            paths[bundled.name] = bundled
        # A lone module's bytecode lies beside it, and every bot would compile it again.
        if path.is_file() and spec.cached and (compiled := Path(spec.cached)).is_file():
            paths[f"__pycache__/{compiled.name}"] = compiled
    for distribution in _extra_distributions():
        for file in distribution.files or ():
            # A namespace folder such as google/ is shared with other distributions.
            top = Path(*file.parts[: 2 if file.parts[0] == "google" else 1])
            if top.name not in ("..", "__pycache__") and top.suffix != ".pth":
                paths[top.as_posix()] = Path(str(distribution.locate_file(top)))
    return paths


def package_versions() -> dict[str, str]:
    versions = {name: metadata.version(name) for name in BUILT_IN_PACKAGES}
    return versions | {each.name: each.version for each in _extra_distributions()}


def _extra_distributions() -> list[metadata.Distribution]:
    """What the host offers, and all that those depend on."""
    found: dict[str, metadata.Distribution] = {}
    wanted = extra_packages()
    while wanted:
        from packaging.requirements import Requirement

        name = wanted.pop()
        try:
            distribution = metadata.distribution(name)
        except metadata.PackageNotFoundError:
            raise HostError(
                f"{EXTRA_PACKAGES_VARIABLE} needs {name}, which is not installed beside the arena. "
                f"Run: pip install {name}"
            ) from None
        if distribution.name not in found:
            found[distribution.name] = distribution
            needs = map(Requirement, distribution.requires or ())
            wanted += [n.name for n in needs if not n.marker or n.marker.evaluate({"extra": ""})]
    if folder := offered_folder():
        offered = metadata.distributions(path=[str(folder)])
        found |= {each.name: each for each in offered if each.name not in BUILT_IN_PACKAGES}
    return sorted(found.values(), key=lambda each: each.name.lower())
