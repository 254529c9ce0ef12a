image:
  # Where the image is pulled from, without a tag.
  repository: registry.example.com/platform/storefront
  # The version that tenants run, unless they pin their own.
  tag: "3.8.0"

# The port on which the container serves HTTP.
containerPort: 8080

# Each key is a tenant, and gets a namespace, a Deployment, a Service and a quota. Set one to null to remove it.
tenants:
  bakery:
    # One of the keys of "plans".
    plan: small
    # Number of pods.
    replicas: 1
  bookshop:
    # One of the keys of "plans".
    plan: large
    # Number of pods.
    replicas: 3
    # Extra environment variables.
    env:
      CURRENCY: EUR
  florist:
    # One of the keys of "plans".
    plan: small
    # Number of pods.
    replicas: 2
    # Holds this tenant at a version, whatever image.tag says.
    pinnedTag: "3.7.4"

# The sizes that a tenant can choose from.
plans:
  small:
    # What each pod is promised, and what it may not exceed.
    resources:
      requests:
        cpu: 100m
        memory: 128Mi
      limits:
        memory: 256Mi
    # What the tenant's whole namespace may use.
    quota:
      pods: 4
      requests.cpu: 500m
      requests.memory: 1Gi
  large:
    # What each pod is promised, and what it may not exceed.
    resources:
      requests:
        cpu: 500m
        memory: 512Mi
      limits:
        memory: 1Gi
    # What the tenant's whole namespace may use.
    quota:
      pods: 12
      requests.cpu: "6"
      requests.memory: 8Gi

quotas:
  # Hold each namespace to its plan's quota.
  enabled: true
