apiVersion: v2
name: pumphouse
description: Streaming SQL pipelines as Kubernetes resources
type: application
version: 0.1.0
appVersion: 0.1.0
keywords: [streaming, sql, operator]
