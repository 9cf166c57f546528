# The public cluster on three copies of Redis, which sentinels fail over. It takes three nodes.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: clueless
resources:
  - ../public
  - services.yaml
  - disruption-budget.yaml
configMapGenerator:
  - name: redis-sentinel
    files: [replication.conf, sentinel.conf, start-redis.sh, start-sentinel.sh]
patches:
  - path: redis.yaml
  - path: gateway.yaml
# The others that use Redis take the sentinels' URL too.
replacements:
  - source: {kind: Secret, name: clueless-sentinel}
    targets:
      - select: {kind: RayCluster}
        fieldPaths:
          - spec.workerGroupSpecs.*.template.spec.containers.0.env.[name=CLUELESS_REDIS_URL].valueFrom.secretKeyRef.name
      - select: {kind: CronJob, name: backup}
        fieldPaths:
          - spec.jobTemplate.spec.template.spec.containers.0.env.[name=CLUELESS_REDIS_URL].valueFrom.secretKeyRef.name
      - select: {kind: Deployment, name: backup-shell}
        fieldPaths:
          - spec.template.spec.containers.0.env.[name=CLUELESS_REDIS_URL].valueFrom.secretKeyRef.name
