from dataclasses import fields
from typing import get_args

from harary_clients.engine_service.analysts import ANALYSTS, as_message
from harary_engine.analysis import findings
from harary_protocol import messages
from harary_protocol.codec import decode_request, encode


def test_every_kind_of_job_has_an_analyst_and_every_finding_a_field():
    assert set(ANALYSTS) == set(get_args(messages.Kind))
    for name in ("Findings", "Value", "Threat", "Mistake"):
        found = {field.name for field in fields(getattr(findings, name))}
        assert found == set(getattr(messages, name).__struct_fields__)


def test_a_length_of_any_size_fits_the_wire():
    values = [findings.Value("AB", "solved", length) for length in (7, 2**70, 10**5000)]
    message = as_message(findings.Findings(length=2**53, values=values))
    sent = decode_request(encode(messages.JobDone(job=1, findings=message))).findings
    assert sent.length == str(2**53)
    assert [value.length for value in sent.values] == [7, str(2**70), "1" + "0" * 5000]
