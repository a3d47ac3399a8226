#!/usr/bin/env bash
# As a new user would: clones the last commit into a Debian 12 root that has only git and sudo, and
# runs the README's demo and tests there, as a user who is not root. Needs root itself.
set -euo pipefail
cd "$(dirname "$0")/../.."

root=$(mktemp -d /var/tmp/bare-root.XXXXXX)
trap 'rm -rf --one-file-system "$root"' EXIT
chmod 755 "$root"
mmdebstrap --quiet --variant=apt --include=git,sudo bookworm "$root"

# The root shares this machine's network, so it needs the same names and trusts the same authorities.
cp /etc/hosts "$root/etc"
cp -r --parents /usr/local/share/ca-certificates "$root"

chroot "$root" useradd --create-home newcomer
echo 'newcomer ALL=(ALL) NOPASSWD: ALL' >"$root/etc/sudoers.d/newcomer"
git bundle create --quiet "$root/tmp/camdirector.bundle" HEAD

cat >"$root/tmp/readme.sh" <<'END'
set -euo pipefail
git -c advice.detachedHead=false clone --quiet /tmp/camdirector.bundle ~/camdirector
cd ~/camdirector

SECONDS=0
./run demo --listen 127.0.0.1:0 --http 127.0.0.1:0 >~/demo.log 2>&1 &
until address=$(grep -om 1 'http://127\.0\.0\.1:[0-9]*' ~/demo.log); do
  kill -0 $! 2>/dev/null || { tail -n 40 ~/demo.log && exit 1; }
  sleep 1
done
echo "./run demo was up after $SECONDS s"
node -e 'fetch(process.argv[1]).then((page) => process.exit(page.ok ? 0 : 1))' "$address"
kill $! && wait $!

SECONDS=0
./run test
echo "./run test passed after $SECONDS s"
END

# The mounts, and any process that is left over, end with the namespaces.
unshare --mount --pid --fork bash -es "$root" <<'END'
mount -t proc proc "$1/proc"
mount --rbind /dev "$1/dev"
mount --rbind /sys "$1/sys"
env -i PATH=/usr/sbin:/usr/bin chroot "$1" su --login newcomer --command 'bash /tmp/readme.sh' </dev/null
END
