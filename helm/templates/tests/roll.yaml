apiVersion: v1
kind: Pod
metadata:
  name: {{ include "sudicka.name" . }}-test
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "sudicka.labels" . | nindent 4 }}
    app.kubernetes.io/component: test
  annotations:
    helm.sh/hook: test
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  {{- include "sudicka.pod" . | nindent 2 }}
  restartPolicy: Never
  containers:
    - name: roll
      {{- include "sudicka.container" . | nindent 6 }}
      env:
        - {name: URL, value: "http://{{ include "sudicka.name" . }}:{{ .Values.service.port }}"}
        {{- include "sudicka.keys" . | nindent 8 }}
      command:
        - python
        - -c
        - |
          import json, os
          from urllib.request import Request, urlopen

          keys = os.environ.get("SUDICKA_API_KEYS", "").replace(",", " ").split()
          body = json.dumps({"expression": "3k20", "seed": "drak"}).encode()
          request = Request(os.environ["URL"] + "/v1/dice/roll", body, {"X-API-Key": keys[0]} if keys else {})
          faces = [roll["face"] for roll in json.load(urlopen(request, timeout=30))["rolls"]]
          assert faces == [14, 19, 16], faces
