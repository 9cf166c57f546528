"""The RPCs and messages, and stored.proto, on which stored games depend."""

import subprocess

import pytest

from compat.facts import assert_none
from compat.installations import CHECKOUT, edited_copy

pytestmark = pytest.mark.slow

# The status with which buf says that it found faults, rather than that it could not run.
FOUND_FAULTS = 100


def proto_breaks(old, new):
    # The rules are the release's, so that a later buf.yaml cannot excuse a break.
    command = [CHECKOUT.bin / "buf", "breaking", "--config", old.source / "buf.yaml"]
    done = subprocess.run(
        [*command, "--against", old.source], cwd=new.source, capture_output=True, text=True
    )
    assert done.returncode == (FOUND_FAULTS if done.stdout else 0), done.stderr
    return done.stdout.splitlines()


def test_every_released_message_and_rpc_is_intact(release):
    assert_none(proto_breaks(release, CHECKOUT))


def test_the_check_names_each_removal_and_change_and_allows_additions(first_release, tmp_path):
    edits = [
        ("proto/clueless/v1/stored.proto", "bytes seed = 2", "string seed = 2"),
        ("proto/clueless/v1/service.proto", "rpc Resign(", "rpc GiveUp("),
        # This breaks nothing.
        ("proto/clueless/v1/view.proto", "message View {", "message View { string more = 999;"),
    ]
    rpc, field = proto_breaks(first_release, edited_copy(first_release, tmp_path, edits))
    assert "service.proto" in rpc
    assert '"Resign"' in rpc
    assert "stored.proto" in field
    assert '"seed"' in field
