apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
generatorOptions:
  # kustomize cannot follow a changing name into a RayCluster.
  disableNameSuffixHash: true
secretGenerator:
  - name: clueless-ray
    files: [auth_token=ray-token]
  - name: clueless-cluster
    envs: [cluster.env]
  - name: clueless-sentinel
    envs: [sentinel.env]
  - name: clueless-gateway
    envs: [gateway.env]
  - name: clueless-redis-ca
    files: [redis-ca.crt]
  - name: clueless-redis
    files: [redis.crt, redis.key, redis-ca.crt, redis-auth.conf]
  - name: clueless-tls
    type: kubernetes.io/tls
    files: [tls.crt=gateway.crt, tls.key=gateway.key]
