# shellcheck shell=bash
# shellcheck disable=SC2317 # in_each_order calls the inner functions.
# shellcheck disable=SC2154 # `run` sets $here and $root, and source.sh $repository.
# Cross-compiles through CMake's toolchain settings. It needs Rust's three targets below and its llvm-tools, clang, lld,
# aarch64-linux-gnu-gcc, qemu-aarch64, x86_64-w64-mingw32-gcc and wine.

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

run_on_windows() {
    local target=x86_64-pc-windows-msvc mingw=x86_64-w64-mingw32 flags
    install_for -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=clang -DCMAKE_C_COMPILER_TARGET=$target
    read -ra flags < <(PKG_CONFIG_PATH=installed/lib/pkgconfig pkg-config --libs-only-l splinelay | sed s/-lsplinelay//)
    # Stand-ins for what MinGW lacks of Microsoft's runtime, and for a DLL that Wine 8 lacks.
    echo 'LIBRARY vcruntime140.dll EXPORTS __CxxFrameHandler3 _CxxThrowException' | tr ' ' '\n' >runtime.def
    echo 'LIBRARY ntdll.dll EXPORTS __chkstk' | tr ' ' '\n' >stack.def
    echo 'EXPORTS ProcessPrng = advapi32.SystemFunction036' >random.def
    echo 'void *vtable __asm__("\"??_7type_info@@6B@\""); int _fltused;' >data.c
    $mingw-dlltool -d runtime.def -l runtime.a
    $mingw-dlltool -d stack.def -l stack.a
    $mingw-gcc -shared random.def -o bcryptprimitives.dll
    $mingw-gcc -Iinstalled/include -c "$here/together.c" data.c
    flags+=("-L$(dirname "$($mingw-gcc -print-libgcc-file-name)")")
    emulate() {
        clang --target="$mingw" -fuse-ld=lld together.o data.o "$@" runtime.a stack.a "${flags[@]}" -o program.exe
        WINEPREFIX=$root/build/install/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= wine program.exe
    }
    mkdir -p "$root/build/install"
    in_each_order installed/lib/splinelay.lib emulate
}

# Nothing here can run it, but a clash still fails the link.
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
    step run_on_windows
    step link_for_macos
}
