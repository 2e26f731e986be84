apiVersion: 1
providers:
  - name: Seamless
    type: file
    options: { path: /etc/grafana/dashboards }
