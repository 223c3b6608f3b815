apiVersion: v2
name: sudicka
description: A stateless REST and GraphQL service that resolves the rules of Czech tabletop games
type: application
version: 1.1.0
appVersion: 1.1.0
kubeVersion: ">=1.27.0-0"
