# One room: kubectl create -f docker/agones/allocation.yaml -o yaml
# Agones's allocator service takes allocator-request.json in its place.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  # The fullest server first, so that the others can empty.
  priorities:
    - { type: Counter, key: rooms, order: Ascending }
  # A server that has rooms already, or else a fresh one.
  selectors:
    - gameServerState: Allocated
      matchLabels:
        agones.dev/fleet: seamless
        agones.dev/sdk-accepting: "true"
      counters:
        rooms: { minAvailable: 1 }
    - gameServerState: Ready
      matchLabels:
        agones.dev/fleet: seamless
        agones.dev/sdk-accepting: "true"
      counters:
        rooms: { minAvailable: 1 }
  counters:
    rooms: { action: Increment, amount: 1 }
