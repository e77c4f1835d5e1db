# shellcheck shell=bash disable=SC2154 # `run` sets $here, $root and $scratch.
# Builds from a git repository of the working tree.

make_a_repository() {
    mkdir "$repository"
    git -C "$root" ls-files -z --cached --others --exclude-standard |
        tar -C "$root" --null --files-from=- --ignore-failed-read -c | tar -C "$repository" -x
    # No input makes the real library panic, so this copy gets a call that does.
    cat "$here/panic.rs" >>"$repository/rust/ffi/src/lib.rs"
    echo 'SplinelayStatus splinelay_panic(SplinelayError *error);' >>"$repository/include/splinelay.h"
    git -C "$repository" init --quiet --initial-branch=main
    git -C "$repository" add --all
    git -C "$repository" -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -qm copy

    # Other people's crates need not be built again.
    if [[ -d $SPLINELAY_BUILT/deps ]]; then
        mkdir -p "$CARGO_TARGET_DIR/release"
        tar -C "$SPLINELAY_BUILT" --format=posix --exclude='*splinelay*' -c .fingerprint build deps |
            tar -C "$CARGO_TARGET_DIR/release" -x
    fi
}

use_fetch_content() {
    write_project "From git"
    follow CMake
    check_fence build/fence
    [[ -z $(git -C build/_deps/splinelay-src status --porcelain --ignored) ]]

    touch before
    cmake --build build
    [[ -z $(find build -newer before \( -name fence -o -name '*.a' \)) ]]
    # Its dates are the ones that cargo knows, so the next steps compile nothing.
    mv build/_deps/splinelay-src "$checkout"
}

use_add_subdirectory() {
    ln -s "$checkout" splinelay
    write_project "From a checkout"
    echo 'get_target_property(host splinelay::host TYPE)' >>CMakeLists.txt
    if command -v ninja; then
        cmake -S . -B build -G "Ninja Multi-Config"
        for configuration in Debug Release; do
            cmake --build build --config $configuration
            check_fence build/$configuration/fence
        done
    else
        echo "figure: skipped the generator with several configurations: ninja is not installed"
        follow CMake
        check_fence build/fence
    fi
    cmake --install build --prefix installed
    [[ ! -e installed ]]
}

install_into_a_prefix() {
    ln -s "$checkout" splinelay
    follow "Into a prefix"
    [[ -z $(git -C splinelay status --porcelain --ignored) ]]
    mv installed "$prefix"
    write_project
    cmake -S . -B build -DCMAKE_PREFIX_PATH="$prefix"
    cmake --build build
    check_fence build/fence
}

link_beside_another_rust_library() {
    local ours rustc lto linker count=0
    ours=$(find "$prefix" -name libsplinelay.a)
    check_exports "$ours" "$prefix/include/splinelay.h"
    cc -std=c99 -Wall -Wextra -Werror -fPIC -I"$prefix/include" -c "$here/together.c"
    together() {
        cc together.o "$@" -lpthread -ldl -lm -o together
        ./together
        count=$((count + 1))
    }
    for rustc in rustc ${OTHER_RUSTC:+"$OTHER_RUSTC"}; do
        for lto in off fat; do
            "$rustc" --edition=2024 --crate-type=staticlib -Copt-level=1 -Clto=$lto "$here/other.rs"
            together "$ours" libother.a
            together libother.a "$ours"
        done
    done
    for linker in gold lld; do
        command -v ld.$linker || continue
        together -fuse-ld=$linker -Wl,--gc-sections "$ours" libother.a
        together -fuse-ld=$linker -Wl,--gc-sections libother.a "$ours"
    done
    cc -shared -Wl,--no-undefined,--gc-sections together.o libother.a "$ours" -lpthread -ldl -lm -o libtogether.so
    cc "$PWD/libtogether.so" -o shared
    ./shared
    echo "figure: $count programs and a shared object, with $([[ -n ${OTHER_RUSTC:-} ]] && echo two versions || echo one version) of Rust"
}

use_cargo_install() {
    # cargo keeps a clone of each repository that it installs from.
    trap 'rm -rf "${CARGO_HOME:-$HOME/.cargo}"/git/{db,checkouts}/"${repository##*/}"-*' EXIT
    CARGO_INSTALL_ROOT=$PWD follow "The command, with cargo"
    bin/splinelay build "$root/examples/road.toml" -o road.glb
    check_road road.glb
    check_new bin/splinelay
}

refuse_clearly() {
    cmake -P "$here/platforms.cmake"
    refuses "rustup target add riscv64gc-unknown-freebsd" \
        cmake -S "$checkout" -B build -DSPLINELAY_RUST_TARGET=riscv64gc-unknown-freebsd
    refuses "Set SPLINELAY_RUST_TARGET" cmake -S "$checkout" -B console -DCMAKE_SYSTEM_NAME=Generic
    # With the compiler known already, no search is allowed.
    refuses "Install Rust from https://rustup.rs" env -u CARGO_HOME HOME="$PWD" cmake -B build -U SPLINELAY_CARGO \
        -DCMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH=OFF -DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=OFF "$checkout"
}

prepare_source() {
    repository=$scratch/splinelay-test-$$
    export SPLINELAY_GIT=file://$repository CARGO_TARGET_DIR="$scratch/cargo's work" RUSTC_WRAPPER=$here/unoptimised
    step make_a_repository
}

test_source() {
    local checkout="$scratch/a chéckout" prefix="$scratch/a préfix"
    prepare_source
    step use_fetch_content
    step use_add_subdirectory
    step install_into_a_prefix
    step link_beside_another_rust_library
    step use_cargo_install
    step refuse_clearly
}
