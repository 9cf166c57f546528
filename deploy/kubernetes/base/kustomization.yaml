# A cluster that nothing outside it can reach. ../public lets players in.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: clueless
resources:
  - namespace.yaml
  - ../../secrets
  - ../../redis
  - redis.yaml
  - ray.yaml
  - gateway.yaml
  - backup.yaml
  - network-policy.yaml
# `make image` rewrites this entry.
images:
  - name: clueless
    newName: clueless
    newTag: "0.1.0"
