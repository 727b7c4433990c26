# A laptop's cluster, which forwards 127.0.0.1:18080 to the node port.
baseUrl: http://127.0.0.1:18080
image: { pullPolicy: Never }
appDefaults: { shutdownDelaySeconds: 0 }
gateway:
  replicas: 1
  shutdownDelaySeconds: 0
  service: { type: NodePort, nodePort: 30080 }
