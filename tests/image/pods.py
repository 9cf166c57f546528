"""Runs the pods of an overlay on Podman, in place of a kubelet and of KubeRay's operator.

It follows their commands, variables, volumes, users and readiness commands. A pod
keeps one address, which its Service's name resolves to. Limits and network policies do not apply.
"""

import asyncio
import base64
import copy
import json
import shutil
import subprocess

import yaml

from image.containers import inspect, pin_bridges, run
from support.waiting import until

NETWORK = "pods"
NAMES = ("gateway", "clueless-head-svc", "worker", "backup", "redis-0", "redis-1", "redis-2")
# These addresses are set aside for documentation, and exist only in the tests' namespaces.
SUBNET = "203.0.113.0/24"
PLAYERS_IP = "203.0.113.1/24"
IPS = {name: f"203.0.113.{number}" for number, name in enumerate(NAMES, 2)}
# A pod that came back with a new MAC address would be out of reach until ARP caches had expired.
MACS = {name: f"02:00:00:00:00:{number:02x}" for number, name in enumerate(NAMES, 2)}
HEAD = "clueless-head-svc"
QUIET = {"capture_output": True, "text": True}
# Even with --node-ip-address, `ray start` would find its address by a route to a public one.
KNOW_OWN_ADDRESS = """
from ray._private import services
services.node_ip_address_from_perspective = lambda address=None: "{ip}"
"""


class Pods:
    """It has the address of the gateway."""

    address = f"{IPS['gateway']}:7351"

    def __init__(self, overlay, folder):
        self.ca_file = overlay.parents[1] / "secrets/gateway-ca.crt"
        self._folder = folder
        self._objects = list(yaml.safe_load_all(run("kubectl", "kustomize", overlay)))
        self._running = {}
        run(
            "podman",
            "network",
            "create",
            "--internal",
            "--disable-dns",
            "--subnet",
            SUBNET,
            NETWORK,
        )

    def find(self, kind, name):
        [found] = [o for o in self._objects if (o["kind"], o["metadata"]["name"]) == (kind, name)]
        return found

    async def start(self, *names):
        await asyncio.gather(*(self.run(name, self._spec_of(name)) for name in names))

    async def run(self, name, pod):
        self._running[name] = pod
        hosts = [f"--add-host={host}:{ip}" for host, ip in IPS.items()] + ["--dns=none"]
        addresses = [f"--ip={IPS[name]}", f"--mac-address={MACS[name]}"]
        place = [f"--network={NETWORK}", *addresses, f"--hostname={name}", *hosts]
        for container, label in zip(pod["containers"], self._containers(name), strict=True):
            words = [f"--name={label}", *place, *self._options(name, pod, container)]
            await asyncio.to_thread(run, "podman", "run", "--detach", "--pull=never", *words)
            place = [f"--network=container:{name}", f"--uts=container:{name}"]
        if name == "gateway":
            # An internal network gives this machine no address, and the players need one.
            bridge = json.loads(run("podman", "network", "inspect", NETWORK))[0]
            run("ip", "address", "replace", PLAYERS_IP, "dev", bridge["network_interface"])
            pin_bridges()

    async def kill(self, *names):
        """As when their nodes lose power."""
        for name in names:
            containers = self._containers(name)
            await asyncio.to_thread(subprocess.run, ["podman", "kill", *containers], **QUIET)
        for name in names:
            for container in reversed(self._containers(name)):
                print(f"--- {container}", *self.log(container).splitlines()[-15:], sep="\n")
                await asyncio.to_thread(run, "podman", "rm", "--force", "--time=0", container)
            del self._running[name]

    async def ready(self, *names):
        for name in names:
            containers = self._running[name]["containers"]
            for container, label in zip(containers, self._containers(name), strict=True):
                probe = ["podman", "exec", label, *container["readinessProbe"]["exec"]["command"]]

                async def passes(probe=probe):
                    await asyncio.sleep(0.3)
                    return not (await asyncio.to_thread(subprocess.run, probe, **QUIET)).returncode

                await until(passes)

    async def exec(self, name, *command):
        return await asyncio.to_thread(run, "podman", "exec", name, *command)

    def log(self, name):
        logs = subprocess.run(["podman", "logs", name], **QUIET)
        return logs.stdout + logs.stderr

    async def has_logged(self, name, text, times=1):
        async def found():
            await asyncio.sleep(0.5)
            return (await asyncio.to_thread(self.log, name)).count(text) >= times

        await until(found)

    async def exit_code(self, name):
        await asyncio.to_thread(run, "podman", "wait", name)
        return inspect(name)["State"]["ExitCode"]

    def lose_volume(self, name):
        shutil.rmtree(self._folder / f"games-{name}")

    async def aclose(self):
        await self.kill(*self._running)
        run("podman", "network", "rm", NETWORK)

    def _containers(self, name):
        _, *others = self._running[name]["containers"]
        return [name, *(f"{name}-{other['name']}" for other in others)]

    def _spec_of(self, name):
        if name.startswith("redis"):
            return self.find("StatefulSet", "redis")["spec"]["template"]["spec"]
        if name == "gateway":
            return self.find("Deployment", name)["spec"]["template"]["spec"]
        ray = self.find("RayCluster", "clueless")["spec"]
        group = ray["headGroupSpec"] if name == HEAD else ray["workerGroupSpecs"][0]
        flags = [f"--{flag}={value}" for flag, value in group["rayStartParams"].items()]
        flags += [f"--node-ip-address={IPS[name]}"]
        flags += ["--head" if name == HEAD else f"--address={HEAD}:6379"]
        pod = copy.deepcopy(group["template"]["spec"])
        [container] = pod["containers"]
        container["command"] = ["bash", "-lc", f"ray start --block {' '.join(flags)}"]
        container.setdefault("volumeMounts", []).append({"name": "ip", "mountPath": "/etc/python"})
        files = {"sitecustomize.py": KNOW_OWN_ADDRESS.format(ip=IPS[name])}
        pod.setdefault("volumes", []).append({"name": "ip", "files": files})
        token = {"name": ray["authOptions"]["secretName"], "key": "auth_token"}
        container["env"] = [
            *container.get("env", []),
            {"name": "PYTHONPATH", "value": "/etc/python"},
            {"name": "RAY_AUTH_MODE", "value": "token"},
            {"name": "RAY_AUTH_TOKEN", "valueFrom": {"secretKeyRef": token}},
        ]
        return pod

    def _options(self, name, pod, container):
        security = pod["securityContext"] | container["securityContext"]
        words = ["--cap-drop=ALL", "--security-opt=no-new-privileges", "--shm-size=128m"]
        if "runAsUser" in security:
            words += [f"--user={security['runAsUser']}:{security['runAsGroup']}"]
        if security.get("readOnlyRootFilesystem"):
            words += ["--read-only", "--read-only-tmpfs=false"]
        words += [f"--env={key}={value}" for key, value in self._variables(name, container).items()]
        volumes = {volume["name"]: volume for volume in pod.get("volumes", [])}
        for mount in container.get("volumeMounts", []):
            claim = {"persistentVolumeClaim": {"claimName": f"{mount['name']}-{name}"}}
            words += [self._mount(name, volumes.get(mount["name"], claim), mount["mountPath"])]
        if "command" in container:
            words += [f"--entrypoint={json.dumps(container['command'])}"]
        return [*words, container["image"], *container.get("args", [])]

    def _variables(self, name, container):
        variables = {}
        for source in container.get("envFrom", []):
            variables |= self._secret(source["secretRef"]["name"])
        for each in container.get("env", []):
            match each.get("valueFrom"):
                case None:
                    variables[each["name"]] = each["value"]
                case {"secretKeyRef": source}:
                    variables[each["name"]] = self._secret(source["name"])[source["key"]]
                case source:
                    assert source == {"fieldRef": {"fieldPath": "status.podIP"}}
                    variables[each["name"]] = IPS[name]
        return variables

    def _mount(self, name, volume, path):
        match volume:
            case {"emptyDir": _}:
                return f"--tmpfs={path}:mode=1777"
            case {"persistentVolumeClaim": claim}:
                folder = self._folder / claim["claimName"]
                folder.mkdir(exist_ok=True)
                folder.chmod(0o777)
                return f"--volume={folder}:{path}"
            case {"files": files}:
                pass
            case {"configMap": source}:
                files = self.find("ConfigMap", source["name"])["data"]
            case {"secret": source}:
                files = self._secret(source["secretName"])
            case _:
                files = {}
                for source in volume["projected"]["sources"]:
                    files |= self._secret(source["secret"]["name"])
        folder = self._folder / f"{name}-{volume['name']}"
        if not folder.exists():
            folder.mkdir()
            for file, text in files.items():
                (folder / file).write_text(text)
        return f"--volume={folder}:{path}:ro"

    def _secret(self, name):
        data = self.find("Secret", name)["data"]
        return {key: base64.b64decode(value).decode() for key, value in data.items()}
