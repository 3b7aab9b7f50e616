import sys

from ctor_desktop.__main__ import main

sys.exit(main())
