"""The `ecosphere` command."""

import os
import signal
import sys

from ecosphere import _native


def main() -> None:
    # Python would hold Ctrl-C back until the command has ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Minds then have the libraries that are installed beside this package.
    os.environ.setdefault("ECOSPHERE_PYTHON", sys.executable)
    sys.exit(_native.execute(["ecosphere", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
