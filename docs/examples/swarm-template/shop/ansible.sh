#!/bin/sh
# Ansible writes a template to a file, and its own report to standard output.
set -eu
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
ansible localhost --module-name template --extra-vars "@hosts/$DRIFTLINE_HOST.yaml" \
  --args "src=deploy.yaml.j2 dest='$folder/deploy.yaml'" >&2
cat "$folder/deploy.yaml"
