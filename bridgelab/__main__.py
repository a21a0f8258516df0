import sys

from bridgelab.cli.main import main

sys.exit(main())
