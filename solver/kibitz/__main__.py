"""The start of the `kibitz` command."""

import os
import signal


def main() -> None:
    # Ctrl-C inside an import would show as a traceback, and as yet there is nothing to save.
    usual = signal.getsignal(signal.SIGINT)
    if usual is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda *_: os._exit(130))
    from kibitz.cli.main import main as run

    signal.signal(signal.SIGINT, usual)
    run()


if __name__ == "__main__":
    main()
