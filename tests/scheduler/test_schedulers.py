import plistlib
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from pbp.errors import PbpError
from pbp.scheduler import Cron, Job
from pbp.scheduler.launchd import Launchd
from pbp.scheduler.task_scheduler import TaskScheduler

AWKWARD = Path('/games/100% <моя> & "своя" игра\'s $HOME')
EACH = pytest.mark.parametrize(
    "scheduler", [Cron(), Launchd(), TaskScheduler()], ids=lambda one: type(one).__name__
)


@EACH
@pytest.mark.parametrize("python", ["/old/python", "/Мои программы/gm's 5%/python"])
def test_a_place_has_one_job_and_leaves_the_others_alone(system, scheduler, python):
    job, other = Job(AWKWARD), Job(AWKWARD.with_name(f"{AWKWARD.name} 2"))
    assert scheduler.state(job) == "off"
    scheduler.install(other)
    scheduler.install(Job(AWKWARD, python))
    assert scheduler.state(job) == "stale"
    scheduler.install(job)
    scheduler.install(job)
    assert (scheduler.state(job), scheduler.state(Job(AWKWARD, python))) == ("on", "stale")
    scheduler.remove(job)
    assert (scheduler.state(job), scheduler.state(other)) == ("off", "on")


@EACH
def test_a_refusal_is_told_and_leaves_no_job(system, scheduler):
    (system / "refuse").touch()
    with pytest.raises(PbpError, match=r"not allowed.*pbp watch"):
        scheduler.install(Job(AWKWARD))
    (system / "refuse").unlink()
    assert scheduler.state(Job(AWKWARD)) == "off"


def test_a_system_with_no_cron_says_what_to_use(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(PbpError, match=r"`crontab`: No such file.*pbp watch"):
        Cron().state(Job(AWKWARD))


def test_the_users_own_crontab_comes_back_byte_for_byte(system):
    job = Job(Path("/games"))
    own = (
        "MAILTO=me\n# копия\n\n".encode("cp1251")
        + f"#{Cron.line(job)}\n{Cron.line(job)} >/dev/null\n".encode()
    )
    (system / "table").write_bytes(own)
    Cron().install(job)
    assert (system / "table").read_bytes() == own + f"{Cron.line(job)}\n".encode()
    Cron().remove(job)
    assert (system / "table").read_bytes() == own


def test_a_folders_name_stays_one_word_of_the_command(system):
    command = Cron.line(Job(AWKWARD, "echo")).split(maxsplit=5)[5]
    assert "%" not in command.replace(r"\%", "")
    said = subprocess.run(command.replace(r"\%", "%"), shell=True, capture_output=True, text=True)
    assert said.stdout == f"-m pbp run {AWKWARD}\n"
    with pytest.raises(PbpError, match="line break"):
        Cron().install(Job(Path("/games/a\n* * * * * b")))


def test_launchd_gets_the_command_and_the_interval(system, tmp_path):
    Launchd().install(job := Job(AWKWARD))
    agent = plistlib.loads((tmp_path / "Library/LaunchAgents" / f"{job.name}.plist").read_bytes())
    assert (agent["ProgramArguments"], agent["StartInterval"]) == (job.command, 300)


def test_a_task_opens_no_window_and_runs_on_a_battery(system):
    TaskScheduler().install(job := Job(Path(r"C:\Мои игры & Ко"), r"C:\pbp\python\python.exe"))
    task = ElementTree.fromstring((system / job.name).read_text("cp866").partition("\n")[2])
    assert [
        task.findtext(f".//{{*}}{name}") for name in ("Command", "Arguments", "DisallowStartIfOnBatteries")
    ] == [
        r"C:\pbp\python\pythonw.exe",
        r'-m pbp run "C:\Мои игры & Ко"',
        "false",
    ]
