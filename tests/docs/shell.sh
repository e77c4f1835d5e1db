# shellcheck shell=bash
# What each `sh` block starts with, in a scratch folder that looks like a checkout. A status of 77 skips the block.
# blocks.py sets ROOT, PYTHON and SLOW_SCRIPTS.
set -euo pipefail
export PATH=$SPLINELAY_BUILT:$PATH

skip() {
    echo "it needs $1"
    exit 77
}

stand_in() {
    echo "$1" >>.stood-in
    "$PYTHON" "$ROOT/tests/docs/stand_ins.py" "$@"
}

for script in $SLOW_SCRIPTS UnrealEditor-Cmd; do
    eval "$script() { stand_in $script \"\$@\"; }"
done

# A build leaves what cargo would.
cargo() {
    stand_in cargo "$@"
    [[ $1 == build ]] || return 0
    mkdir -p target/release
    ln -sf "$SPLINELAY_BUILT"/{splinelay,libsplinelay.a} target/release
    if [[ $* == *"--features cxx"* ]]; then
        grep -qs open_scene "$ROOT/target/debug/libsplinelay.a" || skip "the bridge that tests/cxx/run builds"
        ln -sf "$ROOT/target/debug/libsplinelay.a" target/release
        ln -sf "$ROOT/target/cxxbridge" target
    fi
}

# The real one, so that it finds the objects of its last build.
function plugin/godot/build {
    [[ -n ${GODOT:-} ]] || skip "Godot, in GODOT"
    "$ROOT/plugin/godot/build" "$@"
}

# With no screen and none of the user's settings. The editor closes once it has imported the project.
godot() {
    [[ -n ${GODOT:-} ]] || skip "Godot, in GODOT"
    local options=(--headless)
    if [[ $1 == --editor ]]; then
        options+=(--import)
        mkdir -p "$3/.godot"
        echo res://addons/splinelay/splinelay.gdextension >"$3/.godot/extension_list.cfg"
    fi
    XDG_CONFIG_HOME=$PWD/home XDG_DATA_HOME=$PWD/home XDG_CACHE_HOME=$PWD/home \
        timeout 90 "$GODOT" "${options[@]}" "$@"
}

glslang() {
    command -v glslangValidator >/dev/null || skip "glslangValidator"
    glslangValidator "$@"
}
