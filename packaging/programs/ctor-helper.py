"""`ctor-helper MODULE [ARGUMENT...]`: see ctor_desktop/system/helpers.py."""

import runpy
import sys

runpy.run_module(sys.argv.pop(1), run_name="__main__")
