# shellcheck shell=bash disable=SC2154 # `run` sets $here, $root and $scratch.
# Makes the release archive, and uses it.

make_the_archive() {
    local archive
    archive=$(cd "$root" && follow "Making a release archive" "$([[ -n $GODOT ]] || echo --without-godot)")
    [[ ${archive##*/} == "$("$SPLINELAY_BUILT/splinelay" --version | tr ' ' -)-$(rustc --print host-tuple).tar.gz" ]]

    cp "$archive" .
    mkdir empty
    SPLINELAY_BUILT=empty refuses "no archive was made" "$root/packaging/archive.py" --without-godot .
    cmp "$archive" splinelay-*.tar.gz
    [[ -z $(find . -name '.unfinished*') ]]

    follow "From a release archive"
    check_road road.glb
    check_new splinelay/bin/splinelay
    mv splinelay "$package"
}

check_its_contents() {
    check_exports "$package/lib/libsplinelay.a" "$package/include/splinelay.h"
    diff -r "$root/schema" "$package/schema"
    diff -r "$root/examples/styles" "$package/examples/styles"
    cmp "$root/docs/install.md" "$package/docs/install.md"
    cmp "$root/LICENSE-MIT" "$package/LICENSE-MIT"
    grep -q '^glam [0-9]' "$package/notices/crates.txt"
    grep -q 'WHATWG' "$package/notices/crates.txt" # encoding_rs has this besides the usual two.
    grep -q 'Rust Standard Library' "$package/notices/rust-standard-library.html"
    if grep -rF "$root" "$package"/lib/{cmake,pkgconfig}; then fail "the package names the checkout"; fi
}

use_find_package() {
    ln -s "$package" splinelay
    write_project
    cat >>CMakeLists.txt <<END
find_package(splinelay REQUIRED COMPONENTS host)
find_package(splinelay 999 QUIET)
if(splinelay_FOUND)
    message(FATAL_ERROR "A release that is too old was accepted")
endif()
set_target_properties(splinelay_host PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
add_executable(host_fence "$here/host_fence.cpp")
target_link_libraries(host_fence PRIVATE splinelay::host)
END
    follow CMake
    check_fence build/fence
    build/host_fence | diff - <(echo 5 panels)
}

use_pkg_config() {
    ln -s "$package" splinelay
    cp "$root/examples/c/fence.c" .
    follow pkg-config
    check_fence ./fence

    local unused='toml_parser|encoding_rs'
    nm "$package/lib/libsplinelay.a" | grep -cE "$unused"
    if nm fence | grep -E "$unused"; then fail "the linker kept code that the example does not call"; fi
    strip fence
    cc -s fence.c -I"$package/include" "$package/lib/libsplinelay.a" -lpthread -ldl -lm -o whole
    echo "figure: the C example, stripped, is $(stat -c %s fence) bytes with --gc-sections and $(stat -c %s whole) without"
}

use_the_plugins() {
    ln -s "$package" splinelay
    if [[ -z $GODOT ]]; then
        echo "figure: skipped the Godot add-on: GODOT is not set"
        mkdir -p splinelay/plugins/godot/addons/splinelay
    fi
    follow "The plugins"

    local unreal=MyUnrealGame/Plugins/Splinelay
    diff -r --exclude=Host --exclude=ThirdParty "$root/plugin/unreal/Source" $unreal/Source
    diff -r "$root/plugin/host/src" $unreal/Source/SplinelayRuntime/Private/Host
    diff -r "$package/notices" $unreal/notices
    cmp "$root/plugin/unreal/Splinelay.uplugin" $unreal/Splinelay.uplugin
    local third_party=$unreal/Source/ThirdParty/Splinelay
    diff -r "$root/plugin/host/include/splinelay" $third_party/include/splinelay
    check_exports $third_party/lib/Linux/libsplinelay.a $third_party/include/splinelay.h

    [[ -n $GODOT ]] || return 0
    diff -r "$package/notices" MyGodotGame/addons/splinelay/notices
    cp "$here/fence.gd" MyGodotGame
    echo config_version=5 >MyGodotGame/project.godot
    # The editor would write this when it first opens the project.
    mkdir MyGodotGame/.godot
    echo res://addons/splinelay/splinelay.gdextension >MyGodotGame/.godot/extension_list.cfg
    HOME=$PWD timeout 60 "$GODOT" --headless --path MyGodotGame --script fence.gd | grep -x '10 panels'
}

test_archive() {
    local package="$scratch/déjà moved"
    # The Godot tests leave one here.
    export GODOT=${GODOT:-$(command -v "$root/build/godot/engine/godot" || true)}
    step make_the_archive
    step check_its_contents
    step use_find_package
    step use_pkg_config
    step use_the_plugins
}
