"""The manifests on a real API server and its controllers. There is no node, so no pod starts."""

import contextlib
import json
import os
import secrets
import subprocess

import pytest
import trustme
import yaml

from image.containers import run
from support.cluster import ROOT
from support.waiting import until

KUBERAY_CRD = ROOT.parent / "shared/kuberay/ray.io_rayclusters.yaml"
# Without KubeRay's definition, a RayCluster is stored unchecked. Its pods are still checked.
ANY_RAYCLUSTER = """
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: rayclusters.ray.io}
spec:
  group: ray.io
  names: {kind: RayCluster, plural: rayclusters}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
"""
CONTROLLERS = "serviceaccount,deployment,replicaset,statefulset,job,disruption"


class Kubectl:
    def __init__(self, config):
        self._command = ["kubectl", f"--kubeconfig={config}", f"--cache-dir={config.parent}/cache"]

    def __call__(self, *words, **options):
        return run(*self._command, "-n", "clueless", "--warnings-as-errors", *words, **options)

    def succeeds(self, *words):
        return subprocess.run([*self._command, *words], capture_output=True).returncode == 0

    def get(self, *words):
        return json.loads(self("get", *words, "--output=json"))

    def create(self, body, *words):
        return self("create", "--filename=-", *words, input=json.dumps(body))

    def pods(self):
        return [pod["metadata"]["name"] for pod in self.get("pods")["items"]]


@contextlib.contextmanager
def running(folder, *command):
    with (folder / f"{command[0]}.log").open("w") as log:
        process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
    try:
        yield
    finally:
        process.kill()
        process.wait()
        print(command[0], (folder / f"{command[0]}.log").read_text()[-1500:])


@pytest.fixture
async def kubectl(tmp_path):
    authority, token = trustme.CA(), secrets.token_hex(16)
    authority.cert_pem.write_to_path(tmp_path / "ca.crt")
    certificate = authority.issue_cert("127.0.0.1")
    certificate.cert_chain_pems[0].write_to_path(tmp_path / "tls.crt")
    certificate.private_key_pem.write_to_path(tmp_path / "tls.key")
    (tmp_path / "tokens.csv").write_text(f"{token},admin,admin,system:masters\n")
    cluster = {"server": "https://127.0.0.1:6443", "certificate-authority": "ca.crt"}
    config = {
        "clusters": [{"name": "test", "cluster": cluster}],
        "users": [{"name": "test", "user": {"token": token}}],
        "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
        "current-context": "test",
    }
    (tmp_path / "config").write_text(yaml.safe_dump(config))
    kubectl = Kubectl(tmp_path / "config")
    api_server = """kube-apiserver --etcd-servers=http://127.0.0.1:2379 --bind-address=127.0.0.1
        --advertise-address=127.0.0.1 --endpoint-reconciler-type=none --authorization-mode=RBAC
        --tls-cert-file=tls.crt --tls-private-key-file=tls.key --token-auth-file=tokens.csv
        --service-account-key-file=tls.key --service-account-signing-key-file=tls.key
        --service-account-issuer=test --service-cluster-ip-range=198.51.100.0/24"""
    controllers = f"""kube-controller-manager --kubeconfig=config --controllers={CONTROLLERS}
        --leader-elect=false --secure-port=0"""
    with running(tmp_path, "etcd"), running(tmp_path, *api_server.split()):
        await until(lambda: kubectl.succeeds("get", "--raw=/readyz"))
        if (path := os.environ.get("KUBERAY_CRD")) or KUBERAY_CRD.exists():
            kubectl("create", f"--filename={path or KUBERAY_CRD}")
        else:
            kubectl("create", "--filename=-", input=ANY_RAYCLUSTER)
        await until(lambda: kubectl.succeeds("get", "rayclusters"))
        with running(tmp_path, *controllers.split()):
            yield kubectl


def pod_from(template, name):
    """What KubeRay would make of a template, less the containers and volumes that it adds."""
    metadata = template["metadata"] | {"name": name}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": template["spec"]}


@pytest.mark.parametrize(("overlay", "redises"), [("public", 1), ("replicated", 3)])
async def test_every_pod_is_admitted_at_the_restricted_level(kubectl, deploy, overlay, redises):
    kubectl("apply", "--kustomize", deploy / "kubernetes" / overlay)
    kubectl("create", "job", "backup", "--from=cronjob/backup")
    kubectl("scale", "deployment/backup-shell", "--replicas=1")
    expected = ["backup"] * 2 + ["gateway"] * 2 + ["redis"] * redises
    await until(lambda: sorted(name.split("-")[0] for name in kubectl.pods()) == expected)

    ray = kubectl.get("raycluster/clueless")["spec"]
    head = pod_from(ray["headGroupSpec"]["template"], "head")
    autoscaler = {"name": "autoscaler", "image": "clueless"}
    autoscaler["securityContext"] = ray["autoscalerOptions"]["securityContext"]
    head["spec"]["containers"].append(autoscaler)
    kubectl.create(head)
    [workers] = ray["workerGroupSpecs"]
    for number in range(workers["replicas"]):
        kubectl.create(pod_from(workers["template"], f"worker-{number}"))
    assert_references_resolve(kubectl)
    await assert_one_worker_is_kept(kubectl)

    head["metadata"]["name"] = "privileged"
    del autoscaler["securityContext"]
    with pytest.raises(AssertionError, match=r'is forbidden: violates PodSecurity "restricted'):
        kubectl.create(head)


def assert_references_resolve(kubectl):
    """The API server admits a pod that names a missing Secret, which would then never start."""
    stored = {
        each["metadata"]["name"]: each["data"] for each in kubectl.get("secret,configmap")["items"]
    }
    kinds = {"secret", "configMap", "secretRef", "secretKeyRef"}

    def references(part):
        for key, value in part.items() if isinstance(part, dict) else enumerate(part):
            if key in kinds:
                yield value
            elif isinstance(value, dict | list):
                yield from references(value)

    found = list(references([pod["spec"] for pod in kubectl.get("pods")["items"]]))
    assert len(found) > 10
    for each in found:
        name = each.get("name") or each["secretName"]
        assert name == "kube-root-ca.crt" or name in stored
        assert "key" not in each or each["key"] in stored[name]


async def assert_one_worker_is_kept(kubectl):
    def evict(name):
        body = {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": name}}
        kubectl.create(body, f"--raw=/api/v1/namespaces/clueless/pods/{name}/eviction")

    ready = {"status": {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}}
    for name in ("worker-0", "worker-1"):
        kubectl("patch", "pod", name, "--subresource=status", f"--patch={json.dumps(ready)}")
    await until(lambda: kubectl.get("pdb/worker")["status"]["disruptionsAllowed"] == 1)
    evict("worker-0")
    with pytest.raises(AssertionError, match="disruption budget"):
        evict("worker-1")
