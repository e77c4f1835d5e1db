# shellcheck shell=bash disable=SC2154 # `run` sets $here and $root.
# What the parts of `run` share.
export RUST_BACKTRACE=0
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "tests/install: $1" >&2
    exit 1
}

# step FUNCTION runs it in a new folder with an awkward name, and shows its output only if it fails.
step() {
    local start=$SECONDS folder="$scratch/my gamé/$1" status
    mkdir -p "$folder"
    # In a condition, bash would ignore the failures inside.
    set +e
    (
        set -ex
        cd "$folder"
        "$1"
    ) >"$folder.log" 2>&1
    status=$?
    set -e
    if ((status)); then
        tail -n 60 "$folder.log" >&2
        fail "$1 failed"
    fi
    echo "${1//_/ }: $((SECONDS - start)) s"
    sed -n "s/^figure: /  /p" "$folder.log"
}

# snippet HEADING LANGUAGE prints that block of docs/install.md.
snippet() {
    echo "$*" >>"$scratch/snippets"
    awk -v heading="$1" -v fence="\`\`\`$2" '
        /^```$/ { inside = 0 }
        inside { print }
        sub(/^##+ /, "") { section = $0 }
        section == heading && $0 == fence { inside = 1 }
    ' "$root/docs/install.md" | grep .
}

follow() {
    local commands
    commands=$(snippet "$1" sh)
    bash -euo pipefail -c "$commands ${2:-}"
}

# refuses WORDS COMMAND...
refuses() {
    if "${@:2}" >refusal 2>&1; then fail "'${*:2}' succeeded"; fi
    tr -s ' \n' ' ' <refusal | grep -F -- "$1"
}

# Writes the page's CMake project. The snippet under a HEADING, if one is given, takes the place of find_package.
write_project() {
    cp "$root/examples/c/fence.c" .
    snippet CMake cmake >CMakeLists.txt
    if (($#)); then
        snippet "$1" cmake >instead
        sed -i -e '/^find_package/{r instead' -e 'd}' CMakeLists.txt
    fi
}

check_fence() {
    "$1" | diff - "$root/tests/c/fence.txt"
}

# Results are the same bits however the command was built.
check_road() {
    "$SPLINELAY_BUILT/splinelay" build "$root/examples/road.toml" -o expected.glb
    cmp expected.glb "$1"
}

# check_new COMMAND starts a scene in an empty folder, which has only what the command itself holds.
check_new() {
    local splinelay
    splinelay=$(realpath "$1")
    mkdir started
    (cd started && "$splinelay" new road && "$splinelay" build) 2>started.log
    if grep warning started.log; then fail "the new scene warns"; fi
    [[ $(head -c 4 started/build/scene.png | tail -c 3) == PNG ]]
    "$SPLINELAY_BUILT/splinelay" build "$root/examples/new/road.toml" -o expected.glb
    cmp expected.glb started/build/scene.glb
}

check_exports() {
    diff <(nm --extern-only --defined-only --format=just-symbols "$1" | grep -v '^$\|:$' | sort) \
        <(grep -v '^ *//' "$2" | grep -oP 'splinelay_\w+(?=\()' | sort -u)
}
