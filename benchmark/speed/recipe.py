"""The usual way to observe a package: install it without scripts, then rebuild it under strace in bubblewrap."""

import shutil
from pathlib import Path

from timing import run


def install(packages, before, project, work):
    (project / "package.json").write_text("{}")
    options = ["--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund", "--no-update-notifier", "--before", before]
    return run(["npm", "install", *options, "--cache", work / "npm-cache", *packages], project)


def rebuild(project, strace_options=()):
    """Leaves the trace in the project. A script may fail, since there is no network."""
    node = Path(shutil.which("node")).resolve()
    npm = Path(shutil.which("npm")).resolve()
    command = ["bwrap", "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL", "--clearenv"]
    command += ["--dev", "/dev", "--proc", "/proc", "--tmpfs", "/tmp", "--tmpfs", "/home/runner"]
    for path in ("/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache", node.parent, node.parents[1] / "include", npm.parents[1]):
        command += ["--ro-bind-try", path, path]
    variables = {"PATH": f"{node.parent}:/usr/bin:/bin", "HOME": "/home/runner", "TZ": "UTC", "CI": "true"}
    variables["npm_config_nodedir"] = node.parents[1]
    for name, value in variables.items():
        command += ["--setenv", name, value]
    command += ["--bind", project, "/work", "--chdir", "/work", "strace", "-f", *strace_options, "-o", "trace"]
    return run([*command, "sh", "-c", '"$@"; true', "sh", node, npm, "rebuild", "--no-update-notifier"], project)
