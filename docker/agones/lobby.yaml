# The lobby of fleet.yaml. Put in your image, and point your ingress at the Service's port `web`.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: seamless-lobby
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: seamless-lobby
rules:
  - { apiGroups: [agones.dev], resources: [gameservers], verbs: [list] }
  - { apiGroups: [allocation.agones.dev], resources: [gameserverallocations], verbs: [create] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: seamless-lobby
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: seamless-lobby }
subjects:
  - { kind: ServiceAccount, name: seamless-lobby }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: seamless-lobby
spec:
  replicas: 2
  selector:
    matchLabels: { app: seamless-lobby }
  template:
    metadata:
      labels: { app: seamless-lobby }
    spec:
      serviceAccountName: seamless-lobby
      containers:
        - name: lobby
          image: seamless-server:0.2.0
          args:
            - lobby
            - --fleet=seamless
            - --web=0.0.0.0:7779
            - --admin=0.0.0.0:7778
            - --admin-token-file=/keys/admin.token
            # Guests may play. For accounts, give --jwt-key in its place.
            - --open
            # Your ingress's network. Without it, all players share one address's limits.
            - --web-proxy=10.0.0.0/8
            - --log-format=json
          ports:
            - { name: web, containerPort: 7779 }
            - { name: admin, containerPort: 7778 }
          livenessProbe:
            httpGet: { path: /healthz, port: admin }
          readinessProbe:
            httpGet: { path: /readyz, port: admin }
          lifecycle:
            # Until the Service has stopped sending it players.
            preStop:
              exec: { command: [sleep, "5"] }
          resources:
            requests: { cpu: 250m, memory: 128Mi }
            limits: { memory: 256Mi }
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: keys, mountPath: /keys, readOnly: true }
      volumes:
        # It needs no key for tickets: the servers make those.
        - name: keys
          secret:
            secretName: seamless-keys
            items: [{ key: admin.token, path: admin.token }]
---
apiVersion: v1
kind: Service
metadata:
  name: seamless-lobby
spec:
  selector: { app: seamless-lobby }
  ports:
    - { name: web, port: 7779 }
    # For the fleet's servers. Keep it off the internet.
    - { name: admin, port: 7778 }
