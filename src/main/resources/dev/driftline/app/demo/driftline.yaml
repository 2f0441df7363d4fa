# The demo fleet. src/test/lab/record-demo deploys it, disturbs it, and writes snapshot.json.
version: 1
hosts:
  atlas: ssh://deploy@atlas.example.com
  birch: {url: "ssh://deploy@birch.example.com", discover: true}  # which reveals assistant
  cedar: ssh://deploy@cedar.example.com
stacks:
  shop:
    path: stacks/shop
    hosts: [atlas]
    remote_dir: /srv/shop
  proxy:
    path: stacks/proxy
    hosts: [atlas, birch, cedar]
    remote_dir: /srv/proxy
  monitoring:
    host_path: /srv/monitoring
    hosts: [birch]
  wiki:
    path: stacks/wiki
    hosts: [birch]
    remote_dir: /data/compose/7
  backup:
    path: stacks/backup
    hosts: [birch]
    remote_dir: /srv/backup
