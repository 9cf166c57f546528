apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway
spec:
  template:
    spec:
      containers:
        - name: gateway
          env:
            - name: CLUELESS_REDIS_URL
              valueFrom:
                secretKeyRef: {name: clueless-sentinel, key: CLUELESS_REDIS_URL}
            # Games play on without one Redis, and wait rather than go on with a single copy.
            - name: CLUELESS_MIN_REPLICAS
              value: "1"
