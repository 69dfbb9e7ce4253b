#!/bin/sh
# Gets the programs that the tests start, Chromium, PostgreSQL, Redis and nginx, and their font.
set -eu

has() { command -v "$1" >/dev/null; }

missing=""
has chromium-headless-shell || has chromium || has chromium-browser || has google-chrome ||
    missing="chromium"
has pg_ctl || ls /usr/lib/postgresql/*/bin/pg_ctl >/dev/null 2>&1 || missing="$missing postgresql"
has redis-server || missing="$missing redis-server"
has nginx || [ -x /usr/sbin/nginx ] || missing="$missing nginx"
! has dpkg || dpkg -s fonts-dejavu-core >/dev/null 2>&1 || missing="$missing fonts-dejavu-core"
[ -n "$missing" ] || exit 0

echo "Installing for the tests: $missing"
if has apt-get; then
    sudo=""
    [ "$(id -u)" = 0 ] || sudo=sudo
    $sudo apt-get update -qq
    if apt-cache show chromium-headless-shell >/dev/null 2>&1; then
        missing=$(echo "$missing" | sed 's/chromium/chromium-headless-shell/')
    fi
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $missing
    exit 0
fi
for program in $missing; do
    case $program in
        chromium) .venv/bin/playwright install chromium ;;
        postgresql) brew install postgresql ;;
        redis-server) brew install redis ;;
        nginx) brew install nginx ;;
    esac
done
