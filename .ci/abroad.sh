# shellcheck shell=bash
# What .ci/windows, .ci/wayland and .ci/arm share. Each leaves its pictures in target/tmp/NAME.
set -euo pipefail
cd "$(dirname "$0")/.."
export CARGO_INCREMENTAL=0 CARGO_MANIFEST_DIR=$PWD LANG=C.UTF-8
unset DISPLAY WAYLAND_DISPLAY

target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
out=$target/tmp/$(basename "$0")
rm -rf "$out"
mkdir -p "$out"
export XDG_DATA_HOME=$out

clean_up() { :; }
# shellcheck disable=SC2046
trap 'clean_up; kill $(jobs -p) 2>/dev/null || true' EXIT

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

step() {
    echo "[$SECONDS s] $*"
}

# Waits for a command to succeed.
await() {
    local began=$SECONDS
    until "$@" >/dev/null 2>&1; do
        ((SECONDS - began < 60)) || fail "gave up waiting for: $*"
        sleep 0.1
    done
}

has_ended() {
    ! kill -0 "$1"
}

# Waits for a process, and fails unless it ends with this status.
ends_with() {
    local status=0
    await has_ended "$2"
    wait "$2" || status=$?
    ((status == $1)) || fail "the status is $status, not $1"
}

says() {
    grep -qF -- "$2" "$1" || fail "$1 lacks \"$2\": $(tr -s " " <"$1")"
}

# Fails unless jq finds something true of a JSON file.
holds() {
    jq -e "$2" "$1" >/dev/null || fail "$2 is false of $(cat "$1")"
}

with_tool=(-p retake -p retake-cli --features "retake/rigid,retake-cli/bundle")

# Builds Breakout and tests/abroad with these options of cargo, and sets $breakout, $abroad and $tool.
build() {
    "${CARGO:-cargo}" build --locked --config .ci/abroad.toml --example breakout --test abroad "$@" \
        --message-format json-render-diagnostics >"$out/built.json"
    built() { jq -r "select(.target.name == \"$1\") | .executable // empty" "$out/built.json"; }
    # shellcheck disable=SC2034
    breakout=$(built breakout) abroad=$(built abroad) tool=$(built retake)
}

# Replays each golden take with a command, two at a time, and leaves how it ends in a folder.
replay_into() {
    # shellcheck disable=SC2016
    xargs -P 2 -I {} sh -c '"$@" --mute --renderer cpu --stats --screenshot "$0.png" >"$0.json"' \
        "$1/{}" timeout 600 env GAME={} "${@:2}" <<<"$games"
}

# Builds for this machine, and notes how each golden take ends here.
build_at_home() {
    .ci/install jq
    build "${with_tool[@]}" --bin retake
    home=$target/tmp/home home_breakout=$breakout games=$("$abroad")
    grep -qx foundry <<<"$games" || fail "the game with rigid bodies is not listed"
    if [[ ! $home/ready -nt $abroad ]]; then
        step "the golden takes, at home"
        mkdir -p "$home"
        replay_into "$home" "$abroad" --headless
        touch "$home/ready"
    fi
}

# Fails unless a run has ended with the same tick, checksum and picture as at home.
same_as_at_home() {
    holds "$out/$1.json" "[.ticks, .checksum] == $(jq -c '[.ticks, .checksum]' "$home/$1.json")"
    cmp "$out/$1.png" "$home/$1.png" || fail "$1 is drawn differently"
}

replay_golden() {
    step "the golden takes"
    replay_into "$out" "$@"
    for game in $games; do
        same_as_at_home "$game"
    done
}

start_x() {
    .ci/install xvfb xdotool imagemagick libgl1 libegl1 libgl1-mesa-dri
    Xvfb -displayfd 1 -noreset -screen 0 1400x1000x24 >"$out/display" 2>/dev/null &
    await grep -q . "$out/display"
    DISPLAY=:$(cat "$out/display")
    export DISPLAY
}

# Plays Breakout by its keys on a renderer, with a command that starts it. The caller has the functions
# `shoot FILE` and `close_window`. The take must lead to the same end at home.
play_breakout() {
    local name=breakout-$1 renderer=$1 game
    step "Breakout on the $renderer"
    "${@:2}" --mute --seed 5 --renderer "$renderer" --stats --record "$out/$name.take" >"$out/$name.json" &
    game=$!
    await test -s "$out/$name.take"
    xdotool mousemove 700 500 sleep 1 key space sleep 2 key space keydown Left sleep 0.5 keyup Left sleep 1
    shoot "$out/$name.png"
    close_window
    ends_with 0 $game
    holds "$out/$name.json" ".renderer == \"$renderer\" and .frames > 10"
    # The red of the top row of bricks.
    convert "$out/$name.png" -fuzz 8% -fill white +opaque '#e5506a' -fill black -opaque '#e5506a' \
        -format '%[fx:round((1 - mean) * w * h)]' info: >"$out/red.json"
    holds "$out/red.json" '. > 2000'

    local played
    played=$(jq .checksum "$out/$name.json")
    "$home_breakout" --headless --stats --replay "$out/$name.take" >"$out/again.json"
    holds "$out/again.json" ".checksum == $played"
    "$home_breakout" --headless --stats --seed 5 --ticks "$(jq .ticks "$out/$name.json")" >"$out/idle.json"
    holds "$out/idle.json" ".checksum != $played"
}
