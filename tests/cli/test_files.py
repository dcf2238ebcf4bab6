"""No option that writes a file loses one."""

import json
import os
import shutil
import stat
import tempfile
from pathlib import Path

import pytest

from sipspaces import InputError
from sipspaces.verdicts import CertificateStore
from sipspaces.verdicts.workers import Worker

RELEASED = Path(__file__).parents[1] / "released"
WRITERS = {
    **{f"r.{e}": ("check", "1 < 2", "--report", f"r.{e}") for e in ("tex", "md", "html")},
    "package.json": ("check", "claim package: 1 < 2", "--certificates", "."),
    "holder_1_1.json": ("holder", "2", "--certificates", "."),
    "p.png": ("moment", "X^2", "--plot", "p.png"),
    "p.svg": ("sip", "lp(2, dim=2)", "--plot", "p.svg"),
    "p.pdf": ("solve", str(RELEASED / "points.csv"), "--plot", "p.pdf"),
}


@pytest.mark.parametrize("name", WRITERS)
def test_a_users_own_file_is_refused_before_the_run(invoke, monkeypatch, name):
    mine = '{"version": 1, "name": "Written by sipspaces 0.1.0."}\n'
    Path(name).write_text(mine)
    monkeypatch.delattr(Worker, "run")
    with pytest.raises(InputError, match="it exists"):
        invoke(*WRITERS[name])
    assert (os.listdir(), Path(name).read_text()) == ([name], mine)


@pytest.mark.parametrize("name", WRITERS)
def test_a_file_of_ours_is_replaced_and_keeps_its_mode(invoke, name):
    invoke(*WRITERS[name])
    os.chmod(name, 0o600)
    os.utime(name, (0, 0))
    assert invoke(*WRITERS[name]).exit_code == 0
    after = os.stat(name)
    assert (os.listdir(), stat.S_IMODE(after.st_mode), after.st_mtime > 0) == ([name], 0o600, True)


def test_a_report_that_was_edited_is_the_users_own(invoke):
    invoke(*WRITERS["r.tex"])
    Path("r.tex").write_text(Path("r.tex").read_text().replace("as expected", "as I expected"))
    with pytest.raises(InputError, match="it exists"):
        invoke(*WRITERS["r.tex"])


@pytest.mark.parametrize("ending", ["tex", "md", "html"])
def test_a_report_of_the_first_release_is_ours(invoke, ending):
    shutil.copy(RELEASED / f"report.{ending}", f"r.{ending}")
    invoke(*WRITERS[f"r.{ending}"])
    assert "1 proved" in Path(f"r.{ending}").read_text("utf-8")


def test_the_certificate_of_another_statement_is_set_aside(invoke):
    def check(statement, *options):
        run = invoke("check", f"claim c: {statement}", "--certificates", "out", *options)
        return run.stderr, {
            p.name: json.loads(p.read_text())["claim"] for p in Path("out").iterdir()
        }

    check("1 < 2")
    assert check("1 < 2", "--only", "refute") == ("", {"c.json": "1 < 2"})
    assert check("1 < 3")[1] == {"c.json": "1 < 3", "c.json.old": "1 < 2"}
    note, files = check("2 < 1")
    assert files == {"c.json.old": "1 < 2", "c.json.old2": "1 < 3"}
    assert "c.json.old2" in note
    assert invoke("replay", "out").exit_code != 0
    assert invoke("replay", "out/c.json.old").exit_code == 0


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_a_read_only_directory_is_refused():
    user = os.geteuid()
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o555)
        os.seteuid(user or 65534)  # Permissions do not bind root.
        try:
            with pytest.raises(InputError, match="Permission denied"):
                CertificateStore(Path(folder), {0: "c"})
        finally:
            os.seteuid(user)


def test_a_certificate_that_cannot_be_written_costs_no_other_result(invoke, monkeypatch):
    def obstructed(self, *arguments, run=Worker.run):
        Path("out/a.json").mkdir(exist_ok=True)
        return run(self, *arguments)

    monkeypatch.setattr(Worker, "run", obstructed)
    with pytest.raises(InputError, match="it is a directory"):
        invoke("check", "claim a: 1 < 2 claim b: 2 < 3", "--certificates=out", "--report=r.md")
    assert "2 proved" in Path("r.md").read_text("utf-8")
    assert Path("out/b.json").is_file()
