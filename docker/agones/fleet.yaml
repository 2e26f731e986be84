# Before applying it, put in your image, and make the secret that docs/agones.md describes.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: seamless
spec:
  replicas: 2
  # Scaling down has to take the emptiest server first, or it deletes the buffer. Under Packed,
  # priorities count only among the servers of one node. The affinity below packs the nodes.
  scheduling: Distributed
  priorities:
    - { type: Counter, key: rooms, order: Descending }
  # For an Allocated server of an older release, or one too many. It moves its rooms, and ends.
  allocationOverflow:
    labels:
      outdated: "true"
      agones.dev/sdk-accepting: "false"
  template:
    spec:
      # Rooms move when a pod is evicted, so nodes may be upgraded or removed.
      eviction: { safe: Always }
      ports:
        - { name: game, portPolicy: Dynamic, containerPort: 7777, protocol: UDP }
        - { name: web, portPolicy: Dynamic, containerPort: 7779, protocol: TCPUDP }
        # Only within the cluster, for the lobby and for other servers.
        - { name: admin, portPolicy: None, containerPort: 7778, protocol: TCP }
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      counters:
        # Measure your own game with `seamless-loadtest capacity`.
        rooms: { count: 0, capacity: 100 }
        # Free seats in public rooms that have not started.
        seats: { count: 0, capacity: 100000 }
      lists:
        codes: { capacity: 1000 }
      template:
        metadata:
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "7778"
        spec:
          # Longer than 30 s to move the rooms, and then the drain of those that stay.
          terminationGracePeriodSeconds: 360
          affinity:
            podAffinity:
              preferredDuringSchedulingIgnoredDuringExecution:
                - weight: 100
                  podAffinityTerm:
                    topologyKey: kubernetes.io/hostname
                    labelSelector:
                      matchLabels: { agones.dev/role: gameserver }
          containers:
            - name: seamless
              image: seamless-server:0.2.0
              env:
                - { name: SEAMLESS_KEY_FILE, value: /keys/seamless.key }
                - { name: SEAMLESS_ADMIN_TOKEN_FILE, value: /keys/admin.token }
                - { name: SEAMLESS_FLEET_LOBBY, value: "http://seamless-lobby:7778" }
                - { name: SEAMLESS_WEB, value: "0.0.0.0:7779" }
                - { name: SEAMLESS_MODE, value: race }
                - { name: SEAMLESS_DRAIN_TIMEOUT, value: "300" }
                # Journals, by which rooms move, are kept in memory.
                - { name: SEAMLESS_JOURNAL_MB, value: "192" }
                - { name: SEAMLESS_LOG_FORMAT, value: json }
              # The server takes its thread count from the CPU limit.
              resources:
                requests: { cpu: "1", memory: 512Mi }
                limits: { cpu: "1", memory: 512Mi }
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
