apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: redis
spec:
  replicas: 3
  # No Redis starts until most sentinels answer, so the pods cannot wait for one another.
  podManagementPolicy: Parallel
  # The sentinels need a few seconds to find a replica that has come back.
  minReadySeconds: 15
  template:
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels:
                  app.kubernetes.io/name: redis
      containers:
        - name: redis
          args: [sh, /etc/sentinel/start-redis.sh]
          env:
            - name: REDISCLI_AUTH
              valueFrom:
                secretKeyRef: {name: clueless-sentinel, key: REDIS_PASSWORD}
          readinessProbe:
            exec:
              # A replica is ready once it has its copy, so that an update never takes out two.
              command:
                - sh
                - -c
                - redis-cli --tls --insecure info replication | grep -Eq 'role:master|link_status:up'
          volumeMounts:
            - {name: sentinel, mountPath: /etc/sentinel, readOnly: true}
        - name: sentinel
          image: redis:7.4.10-alpine
          args: [sh, /etc/sentinel/start-sentinel.sh]
          env:
            - name: REDISCLI_AUTH
              valueFrom:
                secretKeyRef: {name: clueless-sentinel, key: REDIS_PASSWORD}
          ports:
            - {name: sentinel, containerPort: 26379}
          readinessProbe:
            exec:
              command:
                - sh
                - -c
                - redis-cli --tls --insecure -p 26379 sentinel ckquorum clueless | grep -q ^OK
            periodSeconds: 5
            timeoutSeconds: 3
          resources:
            requests: {cpu: 100m, memory: 64Mi}
            limits: {memory: 128Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: games, mountPath: /data}
            - {name: sentinel, mountPath: /etc/sentinel, readOnly: true}
            - {name: secrets, mountPath: /etc/clueless, readOnly: true}
      volumes:
        - name: sentinel
          configMap: {name: redis-sentinel}
