"""A refusal, as an exception."""

from harary_engine.games import HararyError
from harary_protocol.messages import Error, ErrorCode, RequestId


class ProtocolError(HararyError):
    """A message that cannot be read, or a request that the server refuses."""

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(message)
        self.code = code

    def reply(self, request_id: RequestId | None, match: str | None) -> Error:
        return Error(id=request_id, match=match, code=self.code, message=str(self))
