apiVersion: v1
kind: Service
metadata:
  name: gateway
spec:
  type: LoadBalancer
  # Keeps callers' own addresses, by which sign-ins and code guesses are limited.
  externalTrafficPolicy: Local
