"""Errors that a user can act on. Programs read `code`, which is stable; people read the message."""

import errno


class UserError(Exception):
    """The input cannot be used. The message says what to do instead."""

    status = 400

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class UnauthorizedError(UserError):
    status = 401


class ForbiddenError(UserError):
    status = 403


class NotFoundError(UserError):
    status = 404


class ConflictError(UserError):
    status = 409


class TooLargeError(UserError):
    status = 413


class UnavailableError(UserError):
    """Nothing is wrong with the request: the same one can succeed later."""

    status = 503


class DiskFullError(UserError):
    status = 507

    def __init__(self) -> None:
        super().__init__(
            "disk-full", "The disk is full, so this was not saved. Free some space, and try again."
        )


def is_disk_full(error: BaseException) -> bool:
    """A quota or a limit on a file's size counts too."""
    full = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return full or getattr(error, "sqlite_errorname", None) == "SQLITE_FULL"
