# Number of members. An odd number keeps a majority when one is lost.
replicas: 3

image:
  # Where the image is pulled from, without a tag.
  repository: registry.example.com/queues/operator
  # The version to run. If it is empty, the chart's appVersion is used.
  tag: "2.4.1"
  # When a node pulls the image: Always, IfNotPresent or Never.
  pullPolicy: IfNotPresent

# The port on which clients and other members connect.
port: 7000

# The least severe messages to log: debug, info, warn or error.
logLevel: info

auth:
  # The administrator's user name.
  username: admin
  # The administrator's password. If it is empty, the one in the cluster is kept, or a new one is generated.
  password: ""
  # A Secret of your own with the key "password". If it is set, the chart makes no Secret.
  existingSecret: ""

persistence:
  # Give each member a volume. Without one, its queues are lost when its pod stops.
  enabled: true
  # The size of each volume.
  size: 8Gi
  # The StorageClass to use. If it is empty, the cluster's default is used.
  storageClass: ""

rbac:
  # Manage queues in every namespace, and not only in the release's own.
  clusterWide: false

# What each member is promised, and what it may not exceed.
resources:
  requests:
    cpu: 250m
    memory: 256Mi
  limits:
    memory: 512Mi

metrics:
  # Run a sidecar that serves Prometheus metrics.
  enabled: false
  image:
    # Where the sidecar's image is pulled from, without a tag.
    repository: registry.example.com/queues/exporter
    # The sidecar's version.
    tag: "0.9.2"
  # The port on which it serves /metrics.
  port: 9400
  # How often Prometheus scrapes it. The ServiceMonitor appears only if the cluster has monitoring.coreos.com/v1.
  interval: 30s
  # What the sidecar is promised, and what it may not exceed.
  resources:
    requests:
      cpu: 10m
      memory: 32Mi
    limits:
      memory: 64Mi
