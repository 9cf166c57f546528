apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels:
      app.kubernetes.io/name: gateway
  template:
    metadata:
      labels:
        app.kubernetes.io/name: gateway
        app.kubernetes.io/part-of: clueless
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9351"
    spec:
      automountServiceAccountToken: false
      # Or a Service named clueless would set CLUELESS_PORT.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: gateway
      containers:
        - name: gateway
          image: clueless
          args:
            - serve
            - --json-logs
            - --host=0.0.0.0
            - --web-port=7350
            - --metrics-port=9351
            - --ray-address=clueless-head-svc:6379
            # The same as the RayCluster's minReplicas.
            - --min-workers=2
            - --tls-cert=/etc/clueless/tls.crt
            - --tls-key=/etc/clueless/tls.key
          env:
            - name: CLUELESS_NODE_IP
              valueFrom:
                fieldRef: {fieldPath: status.podIP}
          envFrom:
            - secretRef: {name: clueless-cluster}
            - secretRef: {name: clueless-gateway}
          ports:
            - {name: grpc, containerPort: 7351}
            - {name: web, containerPort: 7350}
            - {name: metrics, containerPort: 9351}
          # It listens only once it has found Redis and Ray's head.
          startupProbe:
            httpGet: {path: /livez, port: metrics}
            periodSeconds: 2
            failureThreshold: 150
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 2
          livenessProbe:
            httpGet: {path: /livez, port: metrics}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 12
          lifecycle:
            # Lets the Service forget this pod before its clients are sent elsewhere.
            preStop:
              exec:
                command: [sleep, "5"]
          resources:
            requests: {cpu: "1", memory: 1Gi}
            limits: {cpu: "2", memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: secrets, mountPath: /etc/clueless, readOnly: true}
            - {name: tmp, mountPath: /tmp}
            - {name: shm, mountPath: /dev/shm}
      volumes:
        - name: secrets
          projected:
            sources:
              - secret: {name: clueless-redis-ca}
              - secret: {name: clueless-tls}
        - name: tmp
          emptyDir: {sizeLimit: 1Gi}
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 128Mi}
---
apiVersion: v1
kind: Service
metadata:
  name: gateway
spec:
  selector:
    app.kubernetes.io/name: gateway
  ports:
    - {name: grpc, port: 7351, targetPort: grpc}
    - {name: web, port: 7350, targetPort: web}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: gateway
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: gateway
