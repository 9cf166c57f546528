apiVersion: v1
kind: Service
metadata:
  name: redis
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/name: redis
  ports:
    - name: redis
      port: 6379
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: redis
spec:
  serviceName: redis
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: redis
  template:
    metadata:
      labels:
        app.kubernetes.io/name: redis
        app.kubernetes.io/part-of: clueless
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 1000
        fsGroup: 1000
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: redis
          image: redis:7.4.10-alpine
          args: [redis-server, /etc/redis/redis.conf, --include, /etc/clueless/redis-auth.conf]
          ports:
            - {name: redis, containerPort: 6379}
          readinessProbe:
            exec:
              # Without the password, a Redis that is up answers NOAUTH.
              command: [sh, -c, "redis-cli --tls --insecure ping 2>&1 | grep -q NOAUTH"]
            periodSeconds: 5
            timeoutSeconds: 3
          resources:
            requests: {cpu: 500m, memory: 2Gi}
            limits: {cpu: "2", memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: games, mountPath: /data}
            - {name: conf, mountPath: /etc/redis, readOnly: true}
            - {name: secrets, mountPath: /etc/clueless, readOnly: true}
      volumes:
        - name: conf
          configMap: {name: redis-conf}
        - name: secrets
          secret: {secretName: clueless-redis}
  volumeClaimTemplates:
    - metadata:
        name: games
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 10Gi}
