# All figures are rooms. The buffer has to last for as long as a new node takes to start.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: seamless
spec:
  fleetName: seamless
  policy:
    type: Counter
    counter:
      key: rooms
      bufferSize: 150
      minCapacity: 200
      maxCapacity: 20000
  sync:
    type: FixedInterval
    fixedInterval: { seconds: 10 }
