"""Finds the Ray nodes of this machine without asking the head, which may be gone."""

import psutil


def local_node_ids(ip: str | None) -> list[str]:
    found = []
    for process in psutil.process_iter(["name", "cmdline"]):
        if process.info["name"] == "raylet":
            flags = dict(word.partition("=")[::2] for word in process.info["cmdline"] or ())
            if "--node_id" in flags and ip in (None, flags.get("--node_ip_address")):
                found.append(flags["--node_id"])
    return found
