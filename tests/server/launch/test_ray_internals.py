"""What launch/ray/internals.py assumes of Ray. After an upgrade, each failure names a change."""

import inspect
import mmap
import pkgutil
import re
from pathlib import Path

import pytest
import ray
from ray._private import node, services, utils, worker

import clueless_server
from clueless_server.launch.ray import internals

ADVICE = "Mend clueless_server/launch/ray/internals.py for this version of Ray."
RAY_PARAMS = """gcs_address gcs_server_port node_ip_address num_cpus num_gpus object_store_memory
    temp_dir raylet_socket_name plasma_store_socket_name include_log_monitor no_monitor webui
    runtime_env_agent_port _system_config"""
# Each private name that is used, with the parameters that are passed to it by name.
USED = {
    "ray._private.parameter:RayParams": RAY_PARAMS,
    "ray._private.node:Node": "head shutdown_at_exit spawn_reaper",
    "ray._private.node:Node.start_api_server": "",
    "ray._private.node:Node.start_raylet": "",
    "ray._private.node:Node.get_session_dir_path": "",
    "ray._private.node:Node.get_gcs_client": "",
    "ray._private.node:Node.node_id": "",
    "ray._private.node:Node.node_ip_address": "",
    "ray._private.node:Node.gcs_address": "",
    "ray._private.services:start_ray_process": "command process_type",
    "ray._private.services:get_node_ip_address": "address",
    "ray._private.services:ProcessInfo.process": "",
    "ray._raylet:persist_port": "",
    "ray._raylet:InnerGcsClient.check_alive": "",
    "ray.exceptions:AuthenticationError": "",
} | {f"ray._raylet:{name}": "" for name in internals.AGENT_PORTS}
# Each piece of Ray's own source that is relied on, and why.
RELIED_ON = [
    (node.Node.start_head_processes, "self.start_api_server(", "the dashboard is left out here"),
    (node.Node.start_ray_processes, "self.start_raylet(", "the agent's ports are written here"),
    (node.Node.start_raylet, "self.all_processes[", "the raylet's process is found here"),
    (services.start_raylet, " start_ray_process(", "the patch must see the raylet's command"),
    (services.start_gcs_server, " start_ray_process(", "the patch must see the head's process"),
    (services.start_raylet, '"--node_id=', "hand-over reads it"),
    (services.start_raylet, '"--node_ip_address=', "hand-over reads it"),
    (services.start_raylet, "subprocess.list2cmdline(start_worker", "its quoting is replaced"),
    (worker.init, '"_temp_dir"', "a gateway chooses its own node with it"),
    (utils.check_version_info, "Version mismatch", "this error is not retried"),
    *((services.start_raylet, flag, "this agent is replaced") for flag in internals.AGENT_FLAGS),
]


@pytest.mark.parametrize(("name", "parameters"), USED.items(), ids=list(USED))
def test_a_private_name_is_still_there_with_its_parameters(name, parameters):
    try:
        found = pkgutil.resolve_name(name)
    except (AttributeError, ImportError):
        pytest.fail(f"Ray has no {name}. {ADVICE}")
    if parameters:
        missing = set(parameters.split()) - set(inspect.signature(found).parameters)
        assert not missing, f"{name} does not take {sorted(missing)}. {ADVICE}"


@pytest.mark.parametrize(("function", "text", "why"), RELIED_ON, ids=[row[1] for row in RELIED_ON])
def test_rays_source_still_does_what_is_relied_on(function, text, why):
    found = text in inspect.getsource(function)
    assert found, f"{function.__qualname__} does not have {text!r}, and {why}. {ADVICE}"


def test_rays_native_code_still_knows_the_settings_and_the_error():
    with (
        Path(ray._raylet.__file__).open("rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as library,
    ):
        names = [*internals.SYSTEM_CONFIG, "WrongClusterID"]
        missing = [name for name in names if library.find(name.encode()) < 0]
    assert not missing, f"Ray does not know {missing}. {ADVICE}"


def test_a_running_node_has_its_logs_and_its_raylet_where_they_are_looked_for(server):
    logs = internals.log_folder(server.data_dir / ".clueless-run" / "ray")
    assert list(logs.glob("raylet.*")), ADVICE
    assert internals.local_node_ids("127.0.0.1"), ADVICE


def test_no_other_module_touches_rays_private_parts():
    private = re.compile(r"\bray\._|from ray import .*\b_|_temp_dir|_system_config|session_latest")
    package = Path(clueless_server.__file__).parent
    touching = [path for path in package.rglob("*.py") if private.search(path.read_text())]
    assert touching == [Path(internals.__file__)]
