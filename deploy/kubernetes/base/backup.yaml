apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: backups
spec:
  accessModes: [ReadWriteOnce]
  resources:
    # Room for a week's backups of a full Redis.
    requests: {storage: 30Gi}
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: backup
spec:
  schedule: "17 */6 * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      activeDeadlineSeconds: 3600
      template:
        metadata:
          labels:
            app.kubernetes.io/name: backup
            app.kubernetes.io/part-of: clueless
        spec:
          restartPolicy: OnFailure
          automountServiceAccountToken: false
          enableServiceLinks: false
          securityContext:
            runAsNonRoot: true
            fsGroup: 10001
            seccompProfile: {type: RuntimeDefault}
          containers:
            - name: backup
              image: clueless
              command: [clueless-backup, /backups]
              env:
                - name: CLUELESS_REDIS_URL
                  valueFrom:
                    secretKeyRef: {name: clueless-cluster, key: CLUELESS_REDIS_URL}
              resources:
                requests: {cpu: 100m, memory: 512Mi}
                limits: {memory: 512Mi}
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: {drop: [ALL]}
              volumeMounts:
                - {name: backups, mountPath: /backups}
                - {name: redis-ca, mountPath: /etc/clueless, readOnly: true}
                - {name: tmp, mountPath: /tmp}
          volumes:
            - name: backups
              persistentVolumeClaim: {claimName: backups}
            - name: redis-ca
              secret: {secretName: clueless-redis-ca}
            - name: tmp
              emptyDir: {}
---
# Scale this to 1 to list the backups, copy one in or out, or restore one.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: backup-shell
spec:
  replicas: 0
  selector:
    matchLabels:
      app.kubernetes.io/name: backup-shell
  template:
    metadata:
      labels:
        app.kubernetes.io/name: backup-shell
        app.kubernetes.io/part-of: clueless
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 1
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: backup
          image: clueless
          command: [sleep, infinity]
          env:
            - name: CLUELESS_REDIS_URL
              valueFrom:
                secretKeyRef: {name: clueless-cluster, key: CLUELESS_REDIS_URL}
          resources:
            requests: {cpu: 100m, memory: 512Mi}
            limits: {memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: backups, mountPath: /backups}
            - {name: redis-ca, mountPath: /etc/clueless, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: backups
          persistentVolumeClaim: {claimName: backups}
        - name: redis-ca
          secret: {secretName: clueless-redis-ca}
        - name: tmp
          emptyDir: {}
