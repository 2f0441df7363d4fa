version: 1
hosts:
  staging: ssh://deploy@staging.example.com
  production: ssh://deploy@manager.example.com
stacks:
  shop:
    path: shop
    hosts: [staging, production]
    mode: swarm
    generate: ['j2 deploy.yaml.j2 "hosts/$DRIFTLINE_HOST.yaml"']
    # With Ansible's filters and lookups instead:
    # generate: [sh ansible.sh]
