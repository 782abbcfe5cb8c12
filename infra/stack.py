"""Start S3, a Spark cluster and Airflow on loopback and run the demo harvest through them, or stop them."""

import argparse
import fcntl
import os
import secrets
import shlex
import signal
import subprocess
import sys
from pathlib import Path

from demo_harvest import EXAMPLES, copy_demo
from gleanery.errors import GleaneryError
from processes import Processes, StackError, free_ports, own_environment
from scheduler import USER, Airflow
from seaweed import BUCKET, Seaweed
from standalone import WORKERS, Standalone

LAKE = f"s3://{BUCKET}/lake"
_QUERY = "select title, published from articles_latest where has_content order by published limit 5"


def up(processes: Processes) -> None:
    folder, addresses = processes.folder, processes.folder / "addresses"
    if processes.running():
        said = addresses.read_text() if addresses.exists() else ""
        raise StackError(f"The stack is running already; `make stack-down` stops it.\n{said}".strip())
    processes.stop()
    try:
        airflow, variables = _start(processes)
    except BaseException:
        processes.stop()
        raise
    print(f"{addresses.read_text()}\nRunning the demo harvest", flush=True)
    airflow.run("gleanery_demo")
    command = [sys.executable, "-m", "gleanery_jobs", "sql", LAKE, _QUERY]
    print(flush=True)
    if subprocess.call(command, env=own_environment() | variables):
        raise StackError("The harvest ran, but its lake cannot be read.")
    print(f'\nTry: . {_shown(folder / "env")}; gleanery sql {LAKE} "{_QUERY}"')


def down(processes: Processes) -> None:
    stopped = processes.stop()
    print(f"Stopped {', '.join(stopped)}." if stopped else "The stack is not running.")


def _start(processes: Processes) -> tuple[Airflow, dict[str, str]]:
    folder, secret = processes.folder, _secret(processes.folder)
    s3, spark = Seaweed(processes, secret), Standalone(processes)
    airflow = Airflow(processes, secret, spark.master, slots=WORKERS)
    port = free_ports(8765)[0]
    site = f"http://127.0.0.1:{port}"
    copy_demo(folder / "harvests", site, LAKE)
    print("Starting S3 and Spark", flush=True)
    s3.start()
    serve = ("-m", "http.server", "--bind", "127.0.0.1", "--directory", EXAMPLES / "site", port)
    processes.start("site", [sys.executable, *serve], own_environment())
    # With one core a job, two stages run side by side.
    spark.start(cores_a_job=1)
    print("Starting Airflow", flush=True)
    variables = s3.variables | spark.variables | airflow.variables
    airflow.start(variables)
    spark.wait()
    exports = "".join(f"export {name}={shlex.quote(value)}\n" for name, value in variables.items())
    path = f'export PATH={shlex.quote(os.path.dirname(sys.executable))}:"$PATH"\n'
    (folder / "env").write_text(f"unset AWS_PROFILE AWS_SESSION_TOKEN AWS_ENDPOINT_URL_S3\n{exports}{path}")
    (folder / "addresses").write_text(
        f"\nAirflow   {airflow.url}  user {USER}, password in {_shown(folder / 'secret')}\n"
        f"Spark     {spark.url}  master {spark.master}\n"
        f"S3        {s3.url}  lake {LAKE}\n"
        f"Demo site {site}\n"
        f"Harvests  {_shown(folder / 'harvests')}\n"
    )
    return airflow, variables


def _secret(folder: Path) -> str:
    if not (folder / "secret").exists():
        (folder / "secret").write_text(secrets.token_hex(12))
    return (folder / "secret").read_text().strip()


def _shown(path: Path) -> str:
    return shlex.quote(min(os.path.relpath(path), str(path), key=len))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["up", "down"])
    parser.add_argument(
        "--state", type=Path, default=EXAMPLES.with_name(".stack"), help="data, logs and keys"
    )
    arguments = parser.parse_args()
    folder = arguments.state.resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        if arguments.action == "down":
            return down(Processes(folder))
        with (folder / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            up(Processes(folder))
    except BlockingIOError:
        sys.exit("stack: Another `make stack` is at work. Wait for it.")
    except (StackError, GleaneryError, OSError) as error:
        sys.exit(f"stack: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
