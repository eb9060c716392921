"""Starts the command, or says which system library OpenCV lacks."""

import sys


def main() -> int:
    try:
        from dicetable import cli
    except ImportError as error:
        if "cannot open shared object file" not in str(error):
            raise
        sys.exit(f"OpenCV cannot start ({error}): run 'sudo apt install libgl1 libglib2.0-0'.")
    return cli.main()


if __name__ == "__main__":
    sys.exit(main())
