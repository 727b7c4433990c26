# A private image registry, a proxy that intercepts TLS, a package mirror, and egress closed to everything else inside.
global:
  imageRegistry: images.example.com/mirror
imagePullSecrets: [{ name: image-mirror }]

proxy:
  url: http://proxy.example.com:3128
  noProxy: [repo.example.com]
caBundle:
  configMap: corporate-ca

ingress:
  enabled: true
  className: traefik
  host: mcp.example.com
  tlsSecret: mcp-tls

config:
  settings:
    NPM_CONFIG_REGISTRY: https://repo.example.com/npm/
  registries:
    - { url: 'https://repo.example.com/', token: '${REPO_TOKEN}', mirror: true, private: ['@example/*'] }
registry:
  env:
    REPO_TOKEN: { secretKeyRef: { name: package-mirror, key: token } }

searxng: { enabled: true }

networkPolicy:
  gatewayFrom:
    - namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: traefik } }
  egress:
    restricted: true
    extra:
      - to: [{ ipBlock: { cidr: 10.20.0.0/24 } }]
        ports: [{ port: 443 }]
