# Each Redis has a name and an address that outlast its pod. A sentinel stalls on a name that it
# cannot resolve, and a pod's own name in DNS goes when the pod does.
apiVersion: v1
kind: Service
metadata:
  name: redis-0
spec:
  publishNotReadyAddresses: true
  selector:
    statefulset.kubernetes.io/pod-name: redis-0
  ports:
    - {name: redis, port: 6379}
    - {name: sentinel, port: 26379}
---
apiVersion: v1
kind: Service
metadata:
  name: redis-1
spec:
  publishNotReadyAddresses: true
  selector:
    statefulset.kubernetes.io/pod-name: redis-1
  ports:
    - {name: redis, port: 6379}
    - {name: sentinel, port: 26379}
---
apiVersion: v1
kind: Service
metadata:
  name: redis-2
spec:
  publishNotReadyAddresses: true
  selector:
    statefulset.kubernetes.io/pod-name: redis-2
  ports:
    - {name: redis, port: 6379}
    - {name: sentinel, port: 26379}
