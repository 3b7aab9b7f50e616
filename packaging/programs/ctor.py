import sys

from ctor_desktop.cli import main

sys.exit(main())
