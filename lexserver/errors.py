"""Errors that a user can act on. Programs read `code`, which is stable; people read the message."""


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
