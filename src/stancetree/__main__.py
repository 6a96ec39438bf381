import sys


def main() -> None:
    try:
        from stancetree import cli

        cli.main()
    except KeyboardInterrupt:  # Typer does the same, once it is running
        sys.exit(130)


if __name__ == "__main__":
    main()
