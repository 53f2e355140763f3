import base64
import json

import pytest

from harary_clients.engine_service.workbench import PROOFS_KEPT, Workbench
from harary_engine import HararyError, Stop
from harary_protocol import messages as m
from tests.support.proofs import tree_certificate

PROOF = tree_certificate("elam", "", "first", 1, [{"type": "move", "cell": "a1"}], first=0)


def test_the_proof_that_was_read_longest_ago_is_forgotten():
    workbench = Workbench()

    def ask(request):
        return workbench.answer(m.StudyJob(job=1, request=request, seconds=60), Stop())

    def opened(spaces):
        content = json.dumps(PROOF) + " " * spaces
        return ask(m.OpenProof(certificate=base64.b64encode(content.encode()).decode())).proof

    first, second, *_ = [opened(spaces) for spaces in range(PROOFS_KEPT)]
    ask(m.ReadProof(proof=first, prover="first"))
    opened(PROOFS_KEPT)
    assert ask(m.ReadProof(proof=first, prover="first")).sections[0].ending == "win"
    with pytest.raises(HararyError, match="no longer has that proof"):
        ask(m.ReadProof(proof=second, prover="first"))
