# Number of pods. It has no effect while autoscaling is on.
replicaCount: 2

image:
  # Where the image is pulled from, without a tag.
  repository: nginxinc/nginx-unprivileged
  # The version to run. If it is empty, the chart's appVersion is used.
  tag: "1.27.3"
  # When a node pulls the image: Always, IfNotPresent or Never.
  pullPolicy: IfNotPresent

# The port on which the container serves HTTP.
containerPort: 8080

# The path that the readiness and liveness probes request.
healthPath: /

# Environment variables for the application. A change here restarts the pods.
config:
  # The least severe messages to log.
  LOG_LEVEL: info
  # The text at the top of the home page.
  GREETING: Hello from Chartroom

service:
  # How the Service is exposed: ClusterIP, NodePort or LoadBalancer.
  type: ClusterIP
  # The port that other workloads connect to.
  port: 80

ingress:
  # Route traffic from outside the cluster to the Service.
  enabled: false
  # The IngressClass to use. If it is empty, the cluster's default is used.
  className: ""
  # The public host name.
  host: web.example.com
  # Requests below this path reach the Service.
  path: /
  # The Secret that holds the host's certificate. If it is empty, there is no TLS.
  tlsSecretName: ""
  # Annotations for the ingress controller or cert-manager.
  annotations: {}

autoscaling:
  # Let a HorizontalPodAutoscaler choose the number of pods.
  enabled: false
  # The fewest pods to keep.
  minReplicas: 2
  # The most pods to start.
  maxReplicas: 10
  # Add pods when they use more than this percentage of the CPU that they request.
  targetCPUUtilizationPercentage: 75

# What each pod is promised, and what it may not exceed.
resources:
  requests:
    cpu: 100m
    memory: 64Mi
  limits:
    memory: 128Mi

# Extra annotations for the pods.
podAnnotations: {}

# Run only on nodes that have these labels.
nodeSelector: {}

# Taints that the pods tolerate.
tolerations: []
