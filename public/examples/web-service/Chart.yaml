apiVersion: v2
name: web-service
description: A stateless web service, with an optional Ingress and autoscaling
version: 1.0.0
appVersion: "1.27.3"
