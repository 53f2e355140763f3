"""Every message as a typed struct: the source of the schema and of the reference.

A `Request` goes from a client to the server, and a `Reply` the other way.
"""

# Every import here is a re-export.
# ruff: noqa: F401

from harary_protocol.messages.analysis import (
    Analyse,
    Analysis,
    Cancel,
    Findings,
    Job,
    JobDone,
    Kind,
    Mistake,
    StopJob,
    Threat,
    Value,
)
from harary_protocol.messages.base import (
    ENGINE,
    FULL_STRENGTH,
    LONGEST_ANALYSIS,
    MOST_MOVES,
    PROTOCOL_VERSION,
    Error,
    ErrorCode,
    Ok,
    Reply,
    Request,
    RequestId,
)
from harary_protocol.messages.lobby import (
    GameInfo,
    Games,
    GetGames,
    GetLobby,
    GetMatches,
    GetPosition,
    Lobby,
    Matches,
    MatchSummary,
    PositionInfo,
    Presence,
    Table,
)
from harary_protocol.messages.play import (
    Accept,
    Challenge,
    ChallengeClosed,
    Clock,
    Clocks,
    Decline,
    Move,
    Optimum,
    Play,
    Rematch,
    Resign,
    Result,
    Run,
    Start,
    State,
    Terms,
    Undo,
    Unwatch,
    Watch,
)
from harary_protocol.messages.session import Hello, Ping, Welcome
from harary_protocol.messages.study import (
    Case,
    CaseLine,
    CasesReport,
    CheckCases,
    CheckPairing,
    Fault,
    FindPairing,
    OpenProof,
    PairingReport,
    Proof,
    Prove,
    ReadProof,
    Report,
    Section,
    Sections,
    Stone,
    Strategy,
    Study,
    StudyJob,
)
from harary_protocol.messages.teacher import (
    Assign,
    Classroom,
    Configure,
    CreateMatch,
    Csv,
    EndMatch,
    GetClassroom,
    GetCsv,
    GetStandings,
    Publish,
    Readmit,
    RemovePlayer,
    SetRoster,
    Standing,
    Standings,
    Student,
)
