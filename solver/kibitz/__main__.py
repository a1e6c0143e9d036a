"""The start of the `kibitz` command."""

import gc
import os
import signal


def main() -> None:
    gc.set_threshold(50_000)  # Importing and compiling make many objects that last, and collecting them is wasted.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")  # Or NumPy's idle threads spin for 0.1 s as it loads.
    # Ctrl-C inside an import would show as a traceback, and as yet there is nothing to save.
    usual = signal.getsignal(signal.SIGINT)
    if usual is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda *_: os._exit(130))
    from kibitz.cli.main import main as run

    signal.signal(signal.SIGINT, usual)
    try:
        run()
    finally:
        gc.freeze()  # Or Python would go through them all once more as it ends.


if __name__ == "__main__":
    main()
