import subprocess
import sys


def test_taken_input_is_out_of_reach_of_libraries():
    script = (
        "import os; from harary_clients.system.own_process import take_input\n"
        "pipe = take_input(); print(os.read(0, 9), os.read(pipe, 9))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], input="BEGIN", text=True)
    assert printed == "b'' b'BEGIN'\n"
