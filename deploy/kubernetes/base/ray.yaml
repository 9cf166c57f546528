apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: clueless
spec:
  rayVersion: "2.61.0"
  authOptions:
    mode: token
    secretName: clueless-ray
  enableInTreeAutoscaling: true
  autoscalerOptions:
    version: v2
    idleTimeoutSeconds: 300
    resources:
      requests: {cpu: 100m, memory: 512Mi}
      limits: {cpu: 500m, memory: 512Mi}
    securityContext:
      allowPrivilegeEscalation: false
      capabilities: {drop: [ALL]}
  headGroupSpec:
    rayStartParams:
      # Games go only to nodes that have CPUs.
      num-cpus: "0"
      object-store-memory: "83886080"
    template:
      metadata:
        labels:
          app.kubernetes.io/part-of: clueless
      spec:
        securityContext:
          runAsNonRoot: true
          seccompProfile: {type: RuntimeDefault}
        containers:
          - name: head
            image: clueless
            ports:
              - {name: gcs-server, containerPort: 6379}
              - {name: dashboard, containerPort: 8265}
            resources:
              requests: {cpu: 500m, memory: 2Gi}
              limits: {cpu: "2", memory: 2Gi}
            securityContext:
              allowPrivilegeEscalation: false
              capabilities: {drop: [ALL]}
  workerGroupSpecs:
    - groupName: games
      replicas: 2
      minReplicas: 2
      maxReplicas: 10
      rayStartParams:
        num-cpus: "2"
        object-store-memory: "83886080"
      template:
        metadata:
          labels:
            app.kubernetes.io/component: worker
            app.kubernetes.io/part-of: clueless
        spec:
          terminationGracePeriodSeconds: 30
          topologySpreadConstraints:
            - maxSkew: 1
              topologyKey: kubernetes.io/hostname
              whenUnsatisfiable: ScheduleAnyway
              labelSelector:
                matchLabels:
                  app.kubernetes.io/component: worker
          securityContext:
            runAsNonRoot: true
            seccompProfile: {type: RuntimeDefault}
          containers:
            - name: worker
              image: clueless
              env:
                - name: CLUELESS_REDIS_URL
                  valueFrom:
                    secretKeyRef: {name: clueless-cluster, key: CLUELESS_REDIS_URL}
                # Actors log to the pod's output rather than to Ray's files.
                - name: CLUELESS_LOG_FILE
                  value: /proc/1/fd/2
                # A worker cannot join a new head, and would wait a minute before making way.
                # The first covers a head that is away, and the second one that is soon replaced.
                - name: RAY_gcs_rpc_server_reconnect_timeout_s
                  value: "10"
                - name: RAY_raylet_liveness_self_check_interval_ms
                  value: "5000"
              lifecycle:
                # KubeRay runs `ray start`, which moves no game when it is told to stop.
                preStop:
                  exec:
                    command: [clueless-server, hand-over, --json-logs]
              resources:
                requests: {cpu: "2", memory: 2Gi}
                limits: {cpu: "2", memory: 2Gi}
              securityContext:
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}
              volumeMounts:
                - {name: redis-ca, mountPath: /etc/clueless, readOnly: true}
          volumes:
            - name: redis-ca
              secret: {secretName: clueless-redis-ca}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: worker
spec:
  # A worker is always left to take the games. For an operator's pods, only this form is allowed.
  minAvailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/component: worker
