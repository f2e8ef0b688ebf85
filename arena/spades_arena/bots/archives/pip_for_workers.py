"""pip, judging markers by the environment given as JSON in its first argument.

`--platform` and `--python-version` only choose wheels: pip has no option for markers, and judges
those of a package's own dependencies by the machine that it runs on. uv has one, but does not read
the pip configuration in which an author names a mirror or a certificate.
"""

import json
import runpy
import sys
from importlib import import_module

if __name__ == "__main__":
    markers = vars(import_module("pip._vendor.packaging.markers"))
    environment = markers["default_environment"]() | json.loads(sys.argv.pop(1))
    markers["default_environment"] = environment.copy
    runpy.run_module("pip", run_name="__main__", alter_sys=True)
