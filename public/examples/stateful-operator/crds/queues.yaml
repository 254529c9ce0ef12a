apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: queues.messaging.example.com
spec:
  group: messaging.example.com
  scope: Namespaced
  names:
    kind: Queue
    singular: queue
    plural: queues
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                partitions:
                  type: integer
                  minimum: 1
                  default: 1
                retention:
                  description: How long a message is kept, such as 24h.
                  type: string
            status:
              type: object
              properties:
                ready:
                  type: boolean
