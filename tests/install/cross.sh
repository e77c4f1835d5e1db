# shellcheck shell=bash disable=SC2154 # `run` sets $here and $root, and source.sh $repository.
# Cross-compiles through CMake's toolchain settings. It needs Rust's three targets below and its llvm-tools, clang,
# aarch64-linux-gnu-gcc and qemu-aarch64.

# install_for CMAKE_SETTING... also builds other.rs for $target, in each way.
install_for() {
    cmake -S "$checkout" -B build -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY -DCMAKE_INSTALL_LIBDIR=lib "$@" |
        grep "building for $target"
    cmake --build build
    cmake --install build --prefix installed
    echo "figure: $(grep Libs installed/lib/pkgconfig/splinelay.pc)"
    for lto in off fat; do
        rustc --edition=2024 --crate-type=staticlib --target="$target" -Clto=$lto "$here/other.rs" -o other-$lto.a
    done
}

# in_each_order LIBRARY FUNCTION calls it with ours and one build of the other library.
in_each_order() {
    for other in other-*.a; do
        "$2" "$1" "$other"
        "$2" "$other" "$1"
    done
}

run_on_arm_linux() {
    local target=aarch64-unknown-linux-gnu
    install_for -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc
    check_exports installed/lib/libsplinelay.a installed/include/splinelay.h
    emulate() {
        aarch64-linux-gnu-gcc -Iinstalled/include "$source" "$@" -Wl,--gc-sections -lm -o program
        qemu-aarch64 -L /usr/aarch64-linux-gnu program
    }
    source=$here/together.c in_each_order installed/lib/libsplinelay.a emulate
    source=$root/examples/c/fence.c emulate installed/lib/libsplinelay.a | diff - "$root/tests/c/fence.txt"
}

# Without Microsoft's and Apple's own libraries nothing can be run, but a clash still fails the link.
link_for_windows() {
    local target=x86_64-pc-windows-msvc
    install_for -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=clang -DCMAKE_C_COMPILER_TARGET=$target
    link() {
        "$tools/rust-lld" -flavor link /dll /noentry /machine:x64 /force:unresolved /out:both.dll \
            /export:splinelay_panic /export:other_look_up "$@" 2>link.log || { grep -A3 error link.log && false; }
    }
    in_each_order installed/lib/splinelay.lib link
}

link_for_macos() {
    local target=aarch64-apple-darwin
    install_for -DCMAKE_SYSTEM_NAME=Darwin -DCMAKE_OSX_ARCHITECTURES=arm64 -DCMAKE_C_COMPILER=clang \
        -DCMAKE_C_COMPILER_TARGET=arm64-apple-macos11 -DCMAKE_INSTALL_NAME_TOOL=unused
    link() {
        "$tools/rust-lld" -flavor darwin -dylib -arch arm64 -platform_version macos 11 11 -undefined dynamic_lookup \
            -u _splinelay_panic -u _other_look_up "$@" -o both.dylib
    }
    in_each_order installed/lib/libsplinelay.a link
}

test_cross() {
    prepare_source
    local tools checkout=$repository
    tools=$(rustc --print target-libdir)/../bin
    step run_on_arm_linux
    step link_for_windows
    step link_for_macos
}
