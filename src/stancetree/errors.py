"""The failures that stancetree reports. Each message states the cause and the way out."""


class StancetreeError(Exception):
    """Base of every error raised on purpose. `code` is a stable name for programs to match."""

    exit_status = 1

    def __init__(self, message: str, code: str = "error") -> None:
        super().__init__(message)
        self.code = code


class InputError(StancetreeError, ValueError):
    """A claim, article, file or option that cannot be used."""

    exit_status = 2


class ModelError(StancetreeError):
    """A model could not be downloaded, cached or run."""
