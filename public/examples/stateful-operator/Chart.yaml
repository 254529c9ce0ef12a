apiVersion: v2
name: stateful-operator
description: An operator that keeps message queues on its own disks, with an optional metrics sidecar
version: 1.0.0
appVersion: "2.4.1"
