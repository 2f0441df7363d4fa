# Runs as root in a helper container, which has the backup's volume at /backup.
# Usage: backup.sh TOKEN TOOLS WATCHED COMMAND ARGUMENT...
#
# TOOLS is "gnu" or "any". Standard error gets the KiB in the WATCHED folders every second. Standard
# output ends with the token, the exit code and the first errors, in a fixed length.
token=$1 tools=$2 watched=$3
shift 3
export LC_ALL=C

# Prints the free KiB, then for each folder its file system and its KiB, counted up to the limit.
# A layer's folder has a list of the files that count.
measure() {
  limit=$1
  shift
  df -Pk /backup | awk 'END { print $(NF - 2) }'
  for number; do
    printf '%s ' "$(stat -f -c %T "/data/$number")"
    if [ -e "/list/$number" ]; then
      (cd "/data/$number" && xargs -0 du -sk <"/list/$number") | awk '{ sum += $1 } END { printf "%.0f\n", sum }'
    else
      # du prints a folder right after what it holds, which is how the sum leaves folders out.
      du -ak "/data/$number" | awk -v limit="$limit" '
        { size = $1; path = substr($0, length($1) + 2) }
        index(last, path "/") != 1 { sum += size }
        { last = path }
        sum > limit { size = sum; exit }
        END { printf "%.0f\n", size }'
    fi
  done
}

flush() {
  if sync -f /proc 2>/dev/null; then sync -f /backup; else sync; fi
}

# Takes triples of NUMBER FOLDER TARGET, and prints the KiB of each copy. One that has nothing mounted
# was uploaded already.
save() {
  chmod 700 /backup
  # Writing out while copying leaves little for the last flush, during which the service still waits.
  while :; do sleep 0.1 || sleep 1; flush; done >/dev/null 2>&1 3>&- &
  trap 'kill $! 2>/dev/null || :; rm -rf $watched' EXIT
  while [ $# -gt 0 ]; do
    mkdir -p "/backup/$2${3%/*}"
    if [ -e "/list/$1" ]; then
      (cd "/data/$1" && xargs -0 sh -c "cp -a $copy --parents \"\$@\" /backup/$2" sh <"/list/$1")
    elif [ -e "/data/$1" ]; then
      cp -a $copy "/data/$1" "/backup/$2$3"
    fi
    du -sk "/backup/$2" | cut -f 1
    shift 3
  done
  flush # a backup counts as finished only once a power cut cannot undo it
  kill $! 2>/dev/null || { echo "The backup could not be written to disk." >&2; exit 1; }
  trap - EXIT
}

# Takes pairs of FROM TO.
restore() {
  while [ $# -gt 0 ]; do
    [ -e "$1" ] && [ "$(realpath "$1")" = "$1" ] || { echo "The backup lacks ${1#/backup/}." >&2; exit 1; }
    if [ -d "$1" ]; then
      mkdir -p "$2"
      # A folder that the backup has too is kept, as another container may have it mounted.
      find "$2" ! -type d -delete
      (cd "$2" && find . -depth -mindepth 1 -type d -exec sh -c \
        'for folder; do [ -d "$0/$folder" ] && [ ! -L "$0/$folder" ] || rm -r "$folder" || exit; done' "$1" {} +)
      cp -a $copy "$1/." "$2"
    else
      [ ! -d "$2" ] || { echo "The backup has a file as ${1#/backup/}, and the host has a folder." >&2; exit 1; }
      cp -a $copy "$1" "$2"
    fi
    shift 2
  done
}

pack() {
  tar -cf - -C /backup --numeric-owner ${copy:+--format=posix --sparse} $attributes "$@"
}

unpack() {
  chmod 700 /backup
  for piece in /backup/piece-*; do
    cat "$piece"
    rm "$piece"
  done | tar -xpf - -C /backup --numeric-owner $attributes
  flush
}

run() {
  set -e
  for program in awk cp cut df du find realpath sleep stat sync tar xargs; do
    command -v $program >/dev/null || exit 100
  done
  if cp --sparse=auto --version >/dev/null 2>&1 && tar --xattrs --version >/dev/null 2>&1; then
    copy='--reflink=auto --sparse=auto' attributes='--xattrs --xattrs-include=*'
  elif [ "$tools" = gnu ]; then
    exit 100
  fi
  "$@"
}

if [ -n "$watched" ]; then
  while sleep 1; do du -sck $watched 2>/dev/null | tail -n 1 | cut -f 1; done >&2 &
fi
exec 3>&1
errors=$(run "$@" 2>&1 >&3)
printf '%s%03d%-400.400s' "$token" $? "$errors"
[ -z "$watched" ] || kill $!
# Once a container exits, the engine drops the output that a slow link has yet to take.
exec sleep 600
