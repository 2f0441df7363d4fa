#!/bin/sh
# A disk image runs no install script, so the user runs this after dragging the app to Applications.
set -e
launcher=/Applications/Driftline.app/Contents/MacOS/Driftline
[ -x "$launcher" ] || { echo "Drag Driftline to Applications first."; exit 1; }
sudo mkdir -p /usr/local/bin
printf '#!/bin/sh\nexec %s "$@"\n' "$launcher" | sudo tee /usr/local/bin/driftline >/dev/null
sudo chmod 755 /usr/local/bin/driftline
echo "driftline is now on your PATH."
