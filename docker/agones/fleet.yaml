# Before applying it, put in your image, and:
#   kubectl create secret generic seamless-keys --from-file=seamless.key
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: seamless
spec:
  replicas: 2
  scheduling: Packed
  # An Allocated server of an older release is labelled, gets no more rooms, and so empties.
  allocationOverflow:
    labels:
      outdated: "true"
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 7777
          protocol: UDP
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      counters:
        rooms:
          count: 0
          # Measure your own game with `seamless-loadtest capacity`.
          capacity: 100
      template:
        metadata:
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "7778"
        spec:
          # Longer than the drain.
          terminationGracePeriodSeconds: 330
          containers:
            - name: seamless
              image: seamless-server:0.1.0
              env:
                - { name: SEAMLESS_KEY_FILE, value: /keys/seamless.key }
                - { name: SEAMLESS_MODE, value: race }
                - { name: SEAMLESS_DRAIN_TIMEOUT, value: "300" }
                - { name: SEAMLESS_LOG_FORMAT, value: json }
              # The server takes its thread count from the CPU limit.
              resources:
                requests: { cpu: "1", memory: 256Mi }
                limits: { cpu: "1", memory: 256Mi }
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: { drop: [ALL] }
              volumeMounts:
                - { name: keys, mountPath: /keys, readOnly: true }
          volumes:
            - name: keys
              secret: { secretName: seamless-keys }
