"""CHECKMATE from an array, and from the package's command."""

import numpy as np
import pytest

import matelane as ml
from common import ROOT, python


def test_every_legal_case_gets_the_commands_answer():
    text = python("-m", "matelane", "gen", "checkmate", "--all").stdout
    cases = np.array(text.split()[1:], int).reshape(-1, 6)
    mates = ml.checkmate(cases)
    assert mates.dtype == bool
    assert np.where(mates, "YES", "NO").tolist() == python("-m", "matelane", input=text).stdout.split()
    assert (ml.checkmate(np.asfortranarray(cases, np.uint8)[::3]) == mates[::3]).all()


def test_the_command_solves_the_sample_and_has_its_exit_status():
    sample = ROOT / "data/checkmate/sample.in"
    assert python("-m", "matelane", input=sample.read_text()).stdout == sample.with_suffix(".out").read_text()
    assert python("-m", "matelane", "no-such-tool").returncode == 2


def test_no_cases_have_no_answers():
    assert ml.checkmate([]).shape == ml.checkmate(np.empty((0, 6), int)).shape == (0,)


@pytest.mark.parametrize("king", [9, 0, -1, 257])
def test_a_coordinate_off_the_board_is_refused_with_its_row(king):
    with pytest.raises(ValueError, match=f"index 1: .*{king}.*from 1 to 8"):
        ml.checkmate([[1, 1, 8, 2, 7, 3], [king, 1, 8, 2, 7, 3]])


@pytest.mark.parametrize("cases", [[1, 1, 8, 2, 7, 3], [[1, 1, 8]], [[1.5, 1, 8, 2, 7, 3]], "text"])
def test_only_six_integers_make_a_case(cases):
    with pytest.raises(ValueError, match=r"shape \(n, 6\)"):
        ml.checkmate(cases)
