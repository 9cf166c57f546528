"""Every command, flag and variable in deploy/ and in its manual is one that the server takes."""

import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import typer
import yaml
from ray.scripts import scripts as ray_scripts

from clueless_server.cli import app
from support.cluster import ROOT, SERVICES

DEPLOY = ROOT / "deploy"
COMMANDS = typer.main.get_command(app).commands
VARIABLES = {p.envvar for command in COMMANDS.values() for p in command.params}
# Read by clueless_server.logs, in actors, which have no command line.
NOT_OPTIONS = {"CLUELESS_LOG_FILE", "CLUELESS_BUNDLE"}


def manifest(name, kind):
    objects = yaml.safe_load_all((DEPLOY / "kubernetes/base" / name).read_text())
    return next(each for each in objects if each["kind"] == kind)["spec"]


@pytest.fixture(scope="module")
def secrets(tmp_path_factory):
    folder = tmp_path_factory.mktemp("deploy") / "secrets"
    subprocess.run([sys.executable, ROOT / "scripts/secrets", "--folder", folder], check=True)
    return folder


def read_variables(file):
    return dict(line.split("=", 1) for line in file.read_text().splitlines())


@pytest.fixture
def parse(tmp_path, monkeypatch):
    """Reads a command as it would be read in a container that has these files in /etc/clueless."""

    def parse(words, variables, files):
        for name in files:
            (tmp_path / name).touch()
        for name, value in variables.items():
            monkeypatch.setenv(name, value.replace("/etc/clueless", str(tmp_path)))
        name, *rest = (word.replace("/etc/clueless", str(tmp_path)) for word in words)
        return COMMANDS[name].make_context(name, rest).params

    return parse


@pytest.mark.parametrize("name", ["head", "worker", "gateway"])
def test_compose_services(name, parse, secrets):
    service = SERVICES[name]
    variables = dict(service.get("environment", {}))
    for file in service["env_file"]:
        variables |= read_variables(secrets.parent / file)
    mounts = [volume.split(":") for volume in service.get("volumes", [])]
    assert all((secrets.parent / source).is_file() for source, _, _ in mounts)
    given = parse(service["command"], variables, [Path(target).name for _, target, _ in mounts])
    if name != "head":
        assert given["ray_address"] == f"head:{parse(['head'], {}, [])['head_port']}"
        assert given["redis_url"].startswith("rediss://")


def secret_keys(secrets):
    """What each Kubernetes Secret holds."""
    found = {}
    for secret in yaml.safe_load((DEPLOY / "secrets/kustomization.yaml").read_text())[
        "secretGenerator"
    ]:
        keys = found[secret["name"]] = {}
        for entry in secret.get("files", []):
            keys[entry.split("=")[0]] = (secrets / entry.split("=")[-1]).read_text()
        for file in secret.get("envs", []):
            keys |= read_variables(secrets / file)
    return found


def test_the_kubernetes_gateway(parse, secrets):
    held = secret_keys(secrets)
    pod = manifest("gateway.yaml", "Deployment")["template"]["spec"]
    (container,) = pod["containers"]
    variables = {"CLUELESS_NODE_IP": "10.0.0.7"}
    assert [each["name"] for each in container["env"]] == list(variables)
    for source in container["envFrom"]:
        variables |= held[source["secretRef"]["name"]]
    sources = pod["volumes"][0]["projected"]["sources"]
    files = [key for source in sources for key in held[source["secret"]["name"]]]

    given = parse(container["args"], variables, files)

    ports = {port["name"]: port["containerPort"] for port in container["ports"]}
    assert ports.pop("web") == given["web_port"]
    assert ports == {"grpc": given["port"], "metrics": given["metrics_port"]}
    ray = manifest("ray.yaml", "RayCluster")
    assert held[ray["authOptions"]["secretName"]]["auth_token"] == variables["RAY_AUTH_TOKEN"]


def test_the_kubernetes_workers(parse, secrets):
    held = secret_keys(secrets)
    (group,) = manifest("ray.yaml", "RayCluster")["workerGroupSpecs"]
    pod = group["template"]["spec"]
    (container,) = pod["containers"]
    variables = {}
    for each in container["env"]:
        source = each.get("valueFrom", {}).get("secretKeyRef")
        variables[each["name"]] = held[source["name"]][source["key"]] if source else each["value"]
    program, *words = container["lifecycle"]["preStop"]["exec"]["command"]

    given = parse(words, variables, held[pod["volumes"][0]["secret"]["secretName"]])

    assert program == "clueless-server"
    assert given["drain_timeout"] < pod["terminationGracePeriodSeconds"]


def test_kuberay_gets_flags_that_ray_has_and_the_image_s_version():
    ray = manifest("ray.yaml", "RayCluster")
    flags = {flag for parameter in ray_scripts.start.params for flag in parameter.opts}
    for group in (ray["headGroupSpec"], *ray["workerGroupSpecs"]):
        assert {f"--{name}" for name in group["rayStartParams"]} <= flags
    assert f"ray=={ray['rayVersion']}" in (DEPLOY / "requirements.txt").read_text().split()


@pytest.mark.parametrize("role", ["head", "worker", "serve"])
def test_the_systemd_unit(role, parse, secrets):
    line = re.search("ExecStart=(.*)", (DEPLOY / "systemd/clueless@.service").read_text())[1]
    variables = read_variables(secrets / "cluster.env") | {"CLUELESS_RAY_ADDRESS": "10.0.0.2:6380"}
    assert parse(shlex.split(line.replace("%i", role))[1:], variables, ["redis-ca.crt"])[
        "json_logs"
    ]


def test_no_variable_or_flag_is_misspelt(secrets):
    pages = [ROOT / f"docs/{name}.md" for name in ("server", "deployment", "operations")]
    files = [p for p in DEPLOY.rglob("*") if p.is_file() and p.parent.name != "secrets"]
    for path in (*pages, *files, *secrets.glob("*.env")):
        text = path.read_text()
        assert set(re.findall(r"CLUELESS_[A-Z_]+", text)) <= VARIABLES | NOT_OPTIONS, path
        for name, rest in re.findall(r"clueless-server ([a-z][a-z-]+)([^`|\n]*)", text):
            flags = {parameter.opts[0] for parameter in COMMANDS[name].params} | {"--help"}
            assert set(re.findall(r"--[a-z-]+", rest)) <= flags, path


def test_the_image_has_the_versions_that_are_tested():
    def pins(path):
        return set(re.findall(r"^(\S+)==(\S+)", path.read_text(), re.MULTILINE))

    image, tested = pins(DEPLOY / "requirements.txt"), pins(ROOT / "requirements-dev.txt")
    tools = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]
    project = tools["hatch"]["metadata"]["hooks"]["custom"]
    assert {re.match(r"[\w-]+", each)[0] for each in project["dependencies"]} <= dict(image).keys()
    assert {pin for pin in image if pin[0] in dict(tested)} <= tested
