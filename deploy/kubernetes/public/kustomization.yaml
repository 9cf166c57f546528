# The cluster, with the gateways' ports open to players through a load balancer.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: clueless
resources:
  - ../base
  - network-policy.yaml
patches:
  - path: service.yaml
