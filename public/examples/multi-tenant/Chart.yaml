apiVersion: v2
name: multi-tenant
description: One copy of an application for each tenant, in a namespace of its own with a quota
version: 1.0.0
appVersion: "3.8.0"
